import { expect, test } from 'vitest';
import { CsrMatrix, InputError, LinearRegression, Matrix, Ridge } from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, randomRows } from '../support/index.js';
import { sampleWeight, signal, X } from './small-table.js';

const thetaOf = (model) => [model.intercept, ...model.coef];

onBothBackends('least squares by iteration', () => {
  test.each(['gd', 'cg', 'bfgs', 'lbfgs'])('%s reaches the direct solution, dense and sparse', (solver) => {
    const weights = { sampleWeight: sampleWeight.with(4, 0) };
    for (const fitIntercept of [true, false]) {
      const direct = new Ridge({ alpha: 2, fitIntercept }).fit(X, signal, weights);
      for (const input of [X, CsrMatrix.from(X)]) {
        const model = new Ridge({ alpha: 2, fitIntercept, solver }).fit(input, signal, weights);
        expectNear(thetaOf(model), thetaOf(direct), 1e-4);
        expectNear([model.costHistory[0], model.costHistory.at(-1)], direct.costHistory, 1e-9);
      }
    }
  });

  test('textbook descent takes the same steps on a sparse table', () => {
    const fit = (input) =>
      new LinearRegression({ solver: 'gd', learningRate: 1e-5, maxIter: 30, tol: 0 }).fit(input, signal);
    expectNear(thetaOf(fit(CsrMatrix.from(X))), thetaOf(fit(X)), 1e-11);
  });

  test('the direct solvers refuse a sparse table', () => {
    for (const solver of ['normal', 'qr', 'svd']) {
      expectRefusal(
        () => new LinearRegression({ solver }).fit(CsrMatrix.from(X), signal),
        InputError,
        /CsrMatrix.*auto/,
      );
    }
  });

  test('many well-conditioned rows give twelve digits and the true cost', () => {
    const rows = randomRows(12_000, 5, 2).map((row) =>
      row.slice(1).map((value) => 100 + row[0] + 0.15 * value),
    );
    const y = rows.map((row, i) => row[0] - 2 * row[3] + Math.sin(i));
    const [table, model] = [Matrix.from(rows), new LinearRegression().fit(rows, y)];
    expectNear(model.coef, new Ridge({ alpha: 1e-300, solver: 'qr' }).fit(table, y).coef, 1e-12);
    expectNear(model.costHistory[1], model.cost(table, y), 1e-11);
  });

  test('a bad value is found in a row without weight, and in any batch', () => {
    const rows = randomRows(9000, 4);
    const weights = rows.map((_, i) => Number(i !== 8000));
    for (const given of [null, weights]) {
      expectRefusal(
        () => new LinearRegression().fit(rows.with(8000, [0, 0, 0, NaN]), weights, { sampleWeight: given }),
        InputError,
        /row 8000, column 3/,
      );
    }
    expect(new LinearRegression().fit(rows, weights).rank).toBe(4);
  });
});
