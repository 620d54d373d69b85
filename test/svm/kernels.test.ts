import { expect, test } from 'vitest';
import { KernelPerceptron } from '../../src/index.js';
import { flat, onBothBackends, range } from '../support/index.js';

/** K(vector, x) for each x. Only the first row has weight, and it is a mistake once. */
function kernelAt(options, rows, places) {
  const model = new KernelPerceptron({ ...options, maxIter: 1 }).fit(rows, [1, 0], { sampleWeight: [1, 0] });
  return flat(model.decisionFunction(places.map((x) => [x])));
}

onBothBackends('kernel values', () => {
  test('the RBF kernel is exp, to the rounding of its argument, until it underflows', () => {
    const places = range(2000, (i) => i * 0.0132);
    const errors = kernelAt({ gamma: 1 }, [[0], [1]], places).map(
      (value, i) => Math.abs(value / Math.exp(-(places[i] ** 2)) - 1) / (4 + places[i] ** 2),
    );
    expect(Math.max(...errors)).toBeLessThan(2 * Number.EPSILON);
    expect(kernelAt({ gamma: 1 }, [[0], [1]], [0, 28, 1e10, 1e200])).toEqual([1, 0, 0, 0]);
  });

  test('the sigmoid kernel is tanh, and saturates at both ends', () => {
    const places = [...range(200, (i) => i / 7 - 14), -1e300, -355, 354.8, 355, 1e300];
    const values = kernelAt({ kernel: 'sigmoid', gamma: 1 }, [[1], [-1]], places);
    expect(Math.max(...values.map((value, i) => Math.abs(value - Math.tanh(places[i]))))).toBeLessThan(1e-15);
  });
});
