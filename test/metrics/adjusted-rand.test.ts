import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjustedRandScore, InputError } from '../../src/index.js';
import { expectRefusal, range } from '../support/index.js';

test('it is the Rand index, less what chance would give, over the most that it could be', async () => {
  const labelPairs = fc.array(fc.tuple(fc.nat(4), fc.constantFrom('a', 'b', '__proto__')), { minLength: 2 });
  const property = fc.property(labelPairs, (rows) => {
    const pairs = rows.flatMap((a, i) => rows.slice(0, i).map((b) => [a[0] === b[0], a[1] === b[1]]));
    const count = (holds) => pairs.filter(holds).length;
    const [first, second] = [count(([a]) => a), count(([, b]) => b)];
    const chance = (first * second) / pairs.length;
    const most = (first + second) / 2;
    const expected = most === chance ? 1 : (count(([a, b]) => a && b) - chance) / (most - chance);
    expect(adjustedRandScore(...[0, 1].map((side) => rows.map((row) => row[side])))).toBeCloseTo(
      expected,
      12,
    );
  });
  await fc.assert(property);
});

test('its extremes are 1 and -0.5', () => {
  expect(adjustedRandScore([7], [true])).toBe(1);
  expect(adjustedRandScore([0, 0, 1, 1], [0, 1, 0, 1])).toBe(-0.5);
});

test('a hundred thousand clusters need no table of their pairs', () => {
  const labels = range(200_000, (i) => i >> 1);
  expect(adjustedRandScore(labels, labels.toReversed())).toBe(1);
});

test('lists that do not match, or hold no labels, are refused', () => {
  expectRefusal(() => adjustedRandScore([0, 1], [0]), InputError, /2 rows.*1 value/);
  expectRefusal(() => adjustedRandScore([0, 1], [0, NaN]), InputError, /yPred at row 1/);
});
