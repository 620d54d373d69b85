import { expect, test } from 'vitest';
import { KNeighborsRegressor } from '../../src/index.js';
import { expectNear, onBothBackends, range } from '../support/index.js';
import { FIGURES, QUERIES, X } from './figures.js';

onBothBackends('KNeighborsRegressor', () => {
  test.each(FIGURES)("predictions are scikit-learn's with $options", ({ options, means }) => {
    expectNear(new KNeighborsRegressor(options).fit(X, range(30)).predict(QUERIES), means, 1e-11);
  });

  test.each([1e-320, 1, 1e300])('weights are inverse distances in units of %d', (unit) => {
    const model = new KNeighborsRegressor({ nNeighbors: 2, weights: 'distance' });
    expectNear(model.fit([[unit], [-3 * unit]], [0, 8]).predict([[0], [unit]]), [2, 0], 1e-15);
  });

  test('neighbours too far off for a number to say count alike', () => {
    const model = new KNeighborsRegressor({ nNeighbors: 2, weights: 'distance' });
    expect(model.fit([[1e308], [1.5e308]], [0, 8]).predict([[-1e308]])[0]).toBe(4);
  });

  test('the mean of huge targets does not overflow', () => {
    const model = new KNeighborsRegressor({ nNeighbors: 2 }).fit([[0], [1]], [1.5e308, 1.7e308]);
    expectNear(model.predict([[0]]), [1.6e308], 1e-15);
  });

  test('one row of one column is enough', () => {
    expect(new KNeighborsRegressor({ nNeighbors: 1 }).fit([[2]], [7]).predict([[5]])[0]).toBe(7);
  });
});
