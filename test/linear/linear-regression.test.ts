import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError, LinearRegression, NumericalError } from '../../src/index.js';
import { apply, eliminate, flip, inner, scaleColumns, times } from '../linalg/naive.js';
import { expectNear, expectRefusal, onBothBackends, range, warnings } from '../support/index.js';
import { descend, DIRECT_SOLVERS, noisyPlane, normalEquation, thetaOf } from './textbook.js';

const { X, y } = noisyPlane(60, 3);

onBothBackends('LinearRegression', () => {
  describe.each(DIRECT_SOLVERS)('by %s', (solver) => {
    const fit = (...data) => new LinearRegression({ solver }).fit(...data);

    test.each([
      [2, 1],
      [7, 6],
      [200, 50],
    ])('%i x %i gives the solution of the normal equation', (rows, cols) => {
      const data = noisyPlane(rows, cols);
      const model = fit(data.X, data.y);
      expectNear(thetaOf(model), normalEquation(data.X, data.y), 1e-9);
      expect(model.rank).toBe(cols);
    });

    test('a wide design gets the shortest exact fit', () => {
      const wide = noisyPlane(9, 40);
      const model = new LinearRegression({ solver, fitIntercept: false }).fit(wide.X, wide.y);
      expectNear(model.coef, apply(flip(wide.X), eliminate(times(wide.X, flip(wide.X)), wide.y)), 1e-11);
      expect([model.rank, fit(wide.X, wide.y).rank]).toEqual([9, 8]);
    });

    test('a multiple of a column shares its coefficient, and a constant gets none', () => {
      const [intercept, a, b, c] = normalEquation(X, y);
      const model = fit(
        X.map((row) => [...row, 2 * row[0], 0.1]),
        y,
      );
      expectNear(thetaOf(model), [intercept, a / 5, b, c, (2 * a) / 5, 0], 1e-11);
      expect(model.rank).toBe(3);
    });

    test('the coefficients of each one-hot variable are its effects, summing to zero', () => {
      const effects = [1, 2, -3, 4, -4];
      const hot = range(4200, (i) =>
        [i % 3 === 0, i % 3 === 1, i % 3 === 2, i % 7 < 2, i % 7 >= 2].map(Number),
      );
      const model = fit(
        hot,
        hot.map((row) => 10 + inner(row, effects)),
      );
      expectNear(thetaOf(model), [10, ...effects], 1e-11);
      expect(model.rank).toBe(3);
    });

    test('a column that nearly repeats another still counts', () => {
      const near = X.map(([a, b]) => [a, a + 1e-7 * b]);
      const model = fit(near, apply(near, [2, -1]));
      expectNear(model.coef, [2, -1], 1e-7);
      expect(model.rank).toBe(2);
    });

    test('units change neither the rank nor the fitted values', async () => {
      const dependent = X.map(([a, b, c]) => [a, b, a + b, c, c]);
      const fitted = fit(X, y).predict(X);
      await fc.assert(
        fc.property(fc.array(fc.integer({ min: -12, max: 12 }), { minLength: 5, maxLength: 5 }), (powers) => {
          const scaled = scaleColumns(
            dependent,
            powers.map((power) => 10 ** power),
          );
          const model = fit(scaled, y);
          expect(model.rank).toBe(3);
          expectNear(model.predict(scaled), fitted, 1e-9);
        }),
      );
    });

    test.each([
      [60, 3],
      [6, 9],
    ])('a time in seconds and in milliseconds is one column, beside %i x %i', (rows, cols) => {
      const data = noisyPlane(rows, cols);
      const seconds = range(rows, (i) => 1.7e9 + Math.round(1e6 * Math.sin(i * i)));
      const both = fit(
        data.X.map((row, i) => [seconds[i], 1000 * seconds[i], ...row]),
        data.y,
      );
      const joint = Math.hypot(1, 1000);
      const one = fit(
        data.X.map((row, i) => [joint * (seconds[i] - 1.7e9), ...row]),
        data.y,
      );
      expect(both.rank).toBe(one.rank);
      expectNear(both.coef.slice(2), one.coef.slice(1), 1e-9);
      expectNear(both.coef.slice(0, 2), [one.coef[0] / joint, (1000 * one.coef[0]) / joint], 1e-8);
    });

    test('one row, with columns of every size, gets θ along that row', () => {
      const row = [0.3, 1.7e12, -2, 1e-9];
      const { coef } = new LinearRegression({ solver, fitIntercept: false }).fit([row], [5]);
      expectNear(
        coef,
        row.map((value) => (5 * value) / inner(row, row)),
        1e-12,
      );
      expect(thetaOf(fit([row], [5]))).toEqual([5, 0, 0, 0, 0]);
    });

    test.each([1, 1e-200, 1e200])('weights in units of %d equal repeated rows', (unit) => {
      const repeat = (values) => values.flatMap((value, i) => range(i % 4, () => value));
      const model = fit(X.with(0, [1e150, 0, 0]), y, { sampleWeight: y.map((_, i) => unit * (i % 4)) });
      expectNear(thetaOf(model), normalEquation(repeat(X), repeat(y)), 1e-11);
    });

    test('coefficients beyond the largest number are an error', () => {
      expectRefusal(() => fit([[0], [1e-200]], [0, 1e200]), NumericalError, /too large/);
    });
  });

  describe('by gd', () => {
    const descent = (options) => new LinearRegression({ solver: 'gd', ...options });

    test.each([2, 80])('%i steps at a given rate are the textbook’s', (maxIter) => {
      const options = { learningRate: 0.1, maxIter, initial: [1, -2, 0, 3] };
      const model = descent({ ...options, tol: 0, recordTheta: true }).fit(X, y);
      const { thetas, costs } = descend(X, y, options);
      expectNear(model.thetaHistory, thetas, 1e-11);
      expectNear(model.costHistory, costs, 1e-11);
      expectNear(model.costHistory.at(-1), model.cost(X, y), 1e-11);
      expect(warnings).toEqual([]);
    });

    test('the automatic rate reaches the optimum on unscaled columns', () => {
      const unscaled = X.map(([a, b, c]) => [1e9 + 1e4 * a, 1e-6 * b, c]);
      const model = descent().fit(unscaled, y);
      expect(model.converged).toBe(true);
      expectNear(model.predict(unscaled), new LinearRegression().fit(X, y).predict(X), 1e-5);
    });

    test('too large a rate is an error that names learningRate', () => {
      expectRefusal(() => descent({ learningRate: 3 }).fit(X, y), NumericalError, /learningRate/);
    });

    test.each([0.5, 'auto'])('rounding at an exact fit is not divergence, at rate %s', (learningRate) => {
      const model = descent({ learningRate, tol: 0, maxIter: 500 }).fit(X, apply(X, [1, 2, 3]));
      expect(model.nIter).toBe(500);
      expectNear(thetaOf(model), [0, 1, 2, 3], 1e-10);
    });

    test('running out of steps warns once', () => {
      expect(descent({ learningRate: 1e-4, maxIter: 5 }).fit(X, y).converged).toBe(false);
      expect(warnings).toEqual([{ code: 'not-converged', message: expect.stringMatching(/maxIter/) }]);
    });

    test('a start of the wrong length is refused', () => {
      expectRefusal(() => descent({ initial: [0, 0, 0] }).fit(X, y), InputError, /needs 4/);
    });
  });
});
