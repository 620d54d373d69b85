import { describe, test } from 'vitest';
import { LinearRegression, Ridge } from '../../src/index.js';
import { expectNear, onBothBackends } from '../support/index.js';
import { descend, DIRECT_SOLVERS, noisyPlane, normalEquation, thetaOf } from './textbook.js';

const { X, y } = noisyPlane(40, 4);
const wide = noisyPlane(8, 20);

onBothBackends('Ridge', () => {
  describe.each(DIRECT_SOLVERS)('by %s', (solver) => {
    const fit = (alpha, ...data) => new Ridge({ solver, alpha }).fit(...data);

    test.each([0, 1e-12, 1, 1e12])('alpha %d gives the solution of the normal equation', (alpha) => {
      const model = fit(alpha, X, y);
      const [intercept, ...coef] = normalEquation(X, y, alpha);
      expectNear(model.coef, coef, 1e-10);
      expectNear(model.intercept, intercept, 1e-10);
      expectNear(model.costHistory.at(-1), model.cost(X, y), 1e-10);
    });

    test.each([0.01, 1e12])('alpha %d settles wide and dependent designs', (alpha) => {
      for (const data of [wide, { X: X.map((row) => [...row, 3 * row[0], row[1] - row[2], 7]), y }])
        expectNear(fit(alpha, data.X, data.y).coef, normalEquation(data.X, data.y, alpha).slice(1), 1e-9);
    });

    test('a vanishing alpha gives the solution of least norm', () => {
      expectNear(fit(1e-12, wide.X, wide.y).coef, new LinearRegression().fit(wide.X, wide.y).coef, 1e-10);
    });

    test('doubling every weight halves the penalty', () => {
      expectNear(thetaOf(fit(6, X, y, { sampleWeight: y.map(() => 2) })), normalEquation(X, y, 3), 1e-11);
    });
  });

  test.each([2, 80])('%i steps of descent are the textbook’s, with the intercept unpenalised', (maxIter) => {
    const options = { alpha: 5, learningRate: 0.1, maxIter };
    const model = new Ridge({ ...options, solver: 'gd', tol: 0 }).fit(X, y);
    const { thetas, costs } = descend(X, y, options);
    expectNear(thetaOf(model), thetas.at(-1), 1e-11);
    expectNear(model.costHistory, costs, 1e-11);
  });

  test.each([1e-12, 1, 1e12])('the automatic rate reaches the optimum at alpha %d', (alpha) => {
    expectNear(thetaOf(new Ridge({ solver: 'gd', alpha }).fit(X, y)), normalEquation(X, y, alpha), 1e-5);
  });
});
