import { expect, test } from 'vitest';
import { SVR } from '../../src/index.js';
import { expectNear, flat, onBothBackends } from '../support/index.js';
import { ripples } from './plain.js';

const { X, numbers, queries } = ripples;

onBothBackends('SVR', () => {
  test('it has the predictions and support of scikit-learn', () => {
    const model = new SVR({ tol: 1e-9, C: 2, epsilon: 0.2 }).fit(X, numbers);
    expectNear([model.predict(queries), model.intercept], [-0.22132, -0.67052, -0.22756], 1e-4);
    expect(model.support).toHaveLength(17);
  });

  test('a line is as flat as the tube allows', () => {
    const model = new SVR({ kernel: 'linear', C: 100, epsilon: 0.5 }).fit([[0], [1], [2]], [1, 3, 5]);
    expectNear([model.coef, model.intercept], [1.5, 1.5], 1e-9);
  });

  test('targets that fit in the tube need no support vector', () => {
    for (const kernel of ['rbf', 'linear']) {
      const model = new SVR({ kernel }).fit(
        X,
        numbers.map(() => 7),
      );
      expect([model.support.length, ...new Set(model.predict(X))]).toEqual([0, 7]);
      expectNear(SVR.load(model.toBytes()).predict(queries), [7, 7], 0);
      expectNear(new SVR({ kernel }).fit([[1]], [3]).predict([[5]]), 3, 0);
    }
  });

  test('targets may be tiny, huge or offset', () => {
    const predicted = (unit, level) => {
      const model = new SVR({ C: unit, epsilon: 0.1 * unit }).fit(
        X,
        numbers.map((value) => level + unit * value),
      );
      expect(model.converged).toBe(true);
      return flat(model.predict(X)).map((value) => (value - level) / unit);
    };
    for (const [unit, level] of [
      [1e-9, 0],
      [1e15, 0],
      [1, 1e10],
    ])
      expectNear(predicted(unit, level), predicted(1, 0), 2e-3);
  });
});
