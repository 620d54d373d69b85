import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortFloats } from '../../src/metrics/sort-floats.js';

test('a long list sorts as the built-in sort has it, whatever its signs, sizes and ties', async () => {
  await fc.assert(
    fc.property(fc.array(fc.double({ noNaN: true }), { minLength: 1, maxLength: 40 }), (seeds) => {
      const values = new Float64Array(12_001)
        .map((_, i) => seeds[i % seeds.length] * (i % 3 ? 1 : 1 + Math.sin(i) / 2))
        .subarray(1);
      const expected = values.toSorted();
      expect(sortFloats(values).every((value, i) => Object.is(value, expected[i]))).toBe(true);
    }),
    { numRuns: 20 },
  );
});

test('negative zero comes between the negatives and zero', () => {
  const sorted = sortFloats(new Float64Array(12_000).map((_, i) => [0, 1, -0, -1][i % 4]));
  expect([2999, 3000, 5999, 6000, 9000].map((i) => sorted[i])).toEqual([-1, -0, -0, 0, 1]);
});
