import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CsrMatrix, ElasticNet, InputError, Lasso, LinearRegression, Ridge } from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, randomRows, range, warnings } from '../support/index.js';
import { sampleWeight, signal, X } from './small-table.js';

const thetaOf = (model) => [model.intercept, ...model.coef];

// From scikit-learn 1.9.1 at tol 1e-13.
const SKLEARN = [
  ['the lasso', new Lasso({ alpha: 0.3 }), null, [1.620537777, 0.985166508, -3.227831101, 6.5125e-5]],
  [
    'a weighted elastic net',
    new ElasticNet({ alpha: 0.3, l1Ratio: 0.4 }),
    sampleWeight,
    [1.413558968, 0.900561996, -2.094115598, -0.000295534],
  ],
  [
    'positive coefficients',
    new Lasso({ alpha: 0.05, positive: true, fitIntercept: false }),
    null,
    [0.0, 0.930074488, 0.0, 0.0],
  ],
];

onBothBackends('Lasso and ElasticNet', () => {
  test.each(SKLEARN)("%s matches scikit-learn's, dense and sparse", (_, estimator, weights, expected) => {
    for (const input of [X, CsrMatrix.from(X)]) {
      expectNear(thetaOf(estimator.clone().fit(input, signal, { sampleWeight: weights })), expected, 1e-5);
    }
  });

  test('the duality gap bounds how far the cost is above its least, on any shape', async () => {
    const shapes = fc.tuple(fc.integer({ min: 2, max: 80 }), fc.integer({ min: 1, max: 40 }), fc.nat());
    const bounded = fc.property(
      shapes,
      fc.constantFrom(0, 0.3, 1),
      fc.constantFrom(0.003, 0.1, 1),
      fc.boolean(),
      (shape, l1Ratio, alpha, sparse) => {
        const rows = randomRows(...shape).map((row) => row.map((value) => Math.max(0, value + row[0])));
        const y = rows.map((row, i) => 3 * row[0] - row.at(-1) + Math.sin(i));
        const fit = (options) =>
          new ElasticNet({ alpha, l1Ratio, ...options }).fit(sparse ? CsrMatrix.from(rows) : rows, y);
        const costOf = (model) =>
          model.predict(rows).reduce((sum, value, i) => sum + (value - y[i]) ** 2, 0) / (2 * rows.length) +
          model.coef.reduce(
            (sum, value) => sum + alpha * (l1Ratio * Math.abs(value) + ((1 - l1Ratio) * value * value) / 2),
            0,
          );
        const [rough, usual, best] = [fit({ maxIter: 1, tol: 0 }), fit({}), fit({ tol: 1e-12 })];
        for (const model of [rough, usual]) {
          expectNear(model.costHistory.at(-1), costOf(model), 1e-8);
          expect(costOf(model) - costOf(best)).toBeLessThanOrEqual(model.dualGap + 1e-12);
        }
        expect([usual.converged, best.converged]).toEqual([true, true]);
        expect(usual.dualGap).toBeLessThanOrEqual(1e-4 * usual.costHistory[0]);
      },
    );
    await fc.assert(bounded);
  });

  test('without an L1 part it is ridge, and without a penalty least squares', () => {
    expectNear(
      thetaOf(new ElasticNet({ alpha: 0.5, l1Ratio: 0 }).fit(X, signal)),
      thetaOf(new Ridge({ alpha: 15 }).fit(X, signal)),
      1e-5,
    );
    expectNear(
      thetaOf(new Lasso({ alpha: 0 }).fit(X, signal)),
      thetaOf(new LinearRegression().fit(X, signal)),
      1e-6,
    );
    expect(warnings).toEqual([]);
  });

  test('an offset column fits as it would without its offset, and a constant one is ignored', () => {
    const moved = X.map(([a, b, c]) => [1.8e12 + a, b, c, 5]);
    const expected = [...new Lasso({ alpha: 0.3 }).fit(X, signal).coef, 0];
    for (const input of [moved, CsrMatrix.from(moved)])
      expectNear(new Lasso({ alpha: 0.3 }).fit(input, signal).coef, expected, 1e-6);
  });

  test('a large alpha, or a constant y, leaves only the intercept', () => {
    expect(thetaOf(new Lasso({ alpha: 1e6 }).fit([[1], [2], [3]], [1, 2, 6]))).toEqual([3, 0]);
    expect(
      thetaOf(
        new Lasso().fit(
          X,
          range(30, () => 0.1),
        ),
      ),
    ).toEqual([0.1, 0, 0, 0]);
    expect(warnings).toEqual([]);
  });

  test('running out of rounds warns, and a bad mix is refused', () => {
    expect(new Lasso({ alpha: 0.01, maxIter: 1 }).fit(X, signal).converged).toBe(false);
    expect(warnings).toHaveLength(1);
    expectRefusal(() => new ElasticNet({ l1Ratio: 2 }), InputError, /l1Ratio/);
  });
});

onBothBackends('Coordinate descent', () => {
  test('the default tolerance finds the coefficients of strongly correlated features', () => {
    const rows = randomRows(60, 4, 5).map(([shared, ...own]) => own.map((value) => shared + value / 50));
    const y = rows.map(([a, b, c]) => a + 2 * b + 3 * c);
    for (const table of [rows, CsrMatrix.from(rows)])
      expectNear(new Lasso({ alpha: 1e-9 }).fit(table, y).coef, [1, 2, 3], 5e-3);
  });
});
