import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CsrMatrix, InputError, LinearSVC, SVC } from '../../src/index.js';
import {
  expectNear,
  expectRefusal,
  flat,
  onBothBackends,
  randomRows,
  range,
  warnings,
} from '../support/index.js';
import { dot, ripples } from '../svm/plain.js';

const { X, two, three } = ripples;
const forms = [(rows) => rows, (rows) => CsrMatrix.from(rows)];

onBothBackends('LinearSVC', () => {
  test.for([
    [{}, [-0.85291, 0.06925, -0.05836, -0.01785, -0.08856, 0.01151, 0.80668, -0.01538, 0.03124], 1e-4],
    [
      { loss: 'hinge' },
      [-1.52415, 0.07382, -0.50685, -0.03326, -0.99174, 0.05259, 1.52778, 0.07423, -0.45436],
      3e-3,
    ],
    [{ penalty: 'l1', C: 0.1 }, [-0.70497, 0, 0, 0, 0, 0, 0.65488, 0, 0], 1e-4],
  ])(
    'without an intercept it has the coefficients of scikit-learn, with %j',
    ([options, coef, tolerance]) => {
      for (const form of forms) {
        const model = new LinearSVC({ ...options, fitIntercept: false }).fit(form(X), three);
        expectNear(model.coef, coef, tolerance);
        expect(flat(model.coef).map((value) => value === 0)).toEqual(coef.map((value) => value === 0));
      }
      expect(warnings).toEqual([]);
    },
  );

  test('the gradient of its objective vanishes, on tall and wide tables', async () => {
    const problems = fc.record({
      seed: fc.nat(1e6),
      rows: fc.integer({ min: 2, max: 90 }),
      cols: fc.integer({ min: 1, max: 40 }),
      C: fc.constantFrom(0.01, 1, 10),
      form: fc.constantFrom(...forms),
    });
    const property = fc.property(problems, ({ seed, rows, cols, C, form }) => {
      const table = randomRows(rows, cols, seed);
      const signs = table.map(([first], i) => ((i < 2 ? i : first + Math.sin(i)) > 0 ? 1 : -1));
      const sampleWeight = range(rows, (i) => (i + 1) % 4);
      const model = new LinearSVC({ C, tol: 1e-9 }).fit(form(table), signs, { sampleWeight });
      const pulls = flat(model.decisionFunction(table)).map(
        (score, i) => 2 * C * sampleWeight[i] * signs[i] * Math.max(0, 1 - signs[i] * score),
      );
      const columns = [signs.map(() => 1), ...range(cols, (j) => table.map((row) => row[j]))];
      expectNear(
        columns.map((column) => dot(pulls, column)),
        [0, model.coef],
        1e-3,
      );
    });
    await fc.assert(property);
  });

  test('under the plain hinge it is the SVC of the linear kernel', () => {
    const dual = new SVC({ kernel: 'linear', tol: 1e-9 }).fit(X, two);
    const primal = new LinearSVC({ loss: 'hinge' }).fit(X, two);
    expectNear([primal.coef, primal.intercept], [dual.coef, dual.intercept], 3e-3);
  });

  test('on wide tables too, the plain hinge gives the SVC of the linear kernel', () => {
    for (const [form, C, unit] of [
      [forms[0], 1, 1],
      [forms[1], 0.03, 1],
      [forms[1], 1, 1e4],
    ]) {
      const table = randomRows(50, 30).map((row) => row.map((value) => unit * Math.max(0, value)));
      const y = range(50, (i) => Number(i % 3 === 0));
      const smo = new SVC({ kernel: 'linear', C, tol: 1e-9 }).fit(table, y);
      expectNear(new LinearSVC({ loss: 'hinge', C }).fit(form(table), y).coef, smo.coef, 3e-3);
    }
    expect(warnings).toEqual([]);
  });

  test('each class of a wide table is told from the rest, in any units', () => {
    const y = range(40, (i) => i % 3);
    for (const unit of [0, 1e-200, 1e-3, 1, 1e200]) {
      const table = randomRows(40, 50).map((row) => row.map((value) => unit * value));
      const scores = new LinearSVC().fit(table, y).decisionFunction(table).column(0);
      if (unit < 1e-100)
        expectNear(
          scores,
          y.map(() => (14 - 26) / 40),
          1e-3,
        );
      else if (unit >= 1)
        expect(Array.from(scores, (score) => score > 0)).toEqual(y.map((label) => label === 0));
      else
        expectNear(
          scores,
          new LinearSVC()
            .fit(
              table,
              y.map((label) => label === 0),
            )
            .decisionFunction(table),
          1e-3,
        );
    }
  });

  test('moving the rows moves only the intercept', () => {
    const moved = X.map((row) => row.map((value) => value + 1e6));
    expectNear(
      new LinearSVC().fit(moved, three).decisionFunction(moved),
      new LinearSVC().fit(X, three).decisionFunction(X),
      1e-4,
    );
  });

  test('it warns once when it runs out of steps', () => {
    expect(new LinearSVC({ loss: 'hinge', maxIter: 1 }).fit(X, three).converged).toBe(false);
    expect(warnings).toEqual([
      { code: 'not-converged', message: expect.stringMatching(/LinearSVC.*maxIter/) },
    ]);
  });

  test('the plain hinge refuses an L1 penalty', () => {
    expectRefusal(() => new LinearSVC({ loss: 'hinge', penalty: 'l1' }), InputError, /squaredHinge/);
  });
});
