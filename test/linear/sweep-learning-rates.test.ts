import { expect, test } from 'vitest';
import { InputError, LinearRegression, Ridge, sweepLearningRates } from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, warnings } from '../support/index.js';
import { descend } from './textbook.js';

const [X, y] = [
  [[1], [2], [3]],
  [3, 5, 7],
];

onBothBackends('sweepLearningRates', () => {
  test('each run is the textbook descent, with the estimator’s other options and no warning', () => {
    const options = { alpha: 2, maxIter: 20 };
    const runs = sweepLearningRates(new Ridge(options), X, y);
    expect(runs.map((run) => run.learningRate)).toEqual([0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]);
    for (const { learningRate, costHistory } of runs)
      expectNear(
        costHistory,
        descend(X, y, { ...options, learningRate }).costs.slice(0, costHistory.length),
        1e-11,
      );
    expect(warnings).toEqual([]);
  });

  test('a run diverges once its rate passes 2 over the largest curvature', () => {
    const limit = 12 / (17 + Math.sqrt(265));
    const runs = sweepLearningRates(new LinearRegression({ maxIter: 200 }), X, y, [
      0.99 * limit,
      1.01 * limit,
    ]);
    expect(runs.map((run) => run.diverged)).toEqual([false, true]);
  });

  test('anything but a descending estimator and positive rates is refused', () => {
    expectRefusal(() => sweepLearningRates({}, X, y), InputError, /estimator/);
    expectRefusal(() => sweepLearningRates(new Ridge(), X, y, [0]), InputError, /rates/);
  });
});
