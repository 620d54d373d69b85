import { expect, test } from 'vitest';
import { complete } from '../../src/runtime/work.js';
import { withWorkspace } from '../../src/runtime/workspace.js';
import { onBothBackends, range } from '../support/index.js';

function apply(kernel, values) {
  return complete(
    withWorkspace(function* (ws) {
      const { address } = ws.put([...values, 7]);
      yield ws.kernels[kernel](address, address, values.length);
      return [...ws.read(address, values.length + 1)];
    }),
  );
}

onBothBackends('the vector exp and log', () => {
  test.each([
    ['exp', range(4001, (i) => -708 + i * 0.354)],
    ['exp', range(1000, (i) => Math.sin(i) * 10 ** (-i % 20))],
    ['log1p', range(4001, (i) => 10 ** (-300 + i * 0.15))],
    ['log1p', range(1000, (i) => i / 250)],
  ])(
    "%s is within a few units in the last place of the host's, and touches nothing beyond",
    (kernel, values) => {
      const results = apply(kernel, values);
      expect(results.pop()).toBe(7);
      const misses = values.filter(
        (value, i) =>
          !(Math.abs(results[i] - Math[kernel](value)) <= 3 * Number.EPSILON * Math[kernel](value)),
      );
      expect(misses).toEqual([]);
    },
  );

  test('exp saturates at both ends', () => {
    expect(apply('exp', [-709, -1e300, -Infinity, 710, Infinity, 0, NaN])).toEqual([
      0,
      0,
      0,
      Infinity,
      Infinity,
      1,
      NaN,
      7,
    ]);
  });
});
