import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  CapacityError,
  configure,
  CsrMatrix,
  InputError,
  LogisticRegression,
  NumericalError,
  sigmoid,
  sweepLearningRates,
} from '../../src/index.js';
import {
  expectNear,
  expectRefusal,
  flat,
  onBothBackends,
  randomRows,
  range,
  warnings,
} from '../support/index.js';
import { sampleWeight, signal, X } from './small-table.js';

const two = signal.map((value) => Number(value > 5));
const three = signal.map((value) => Number(value >= 3) + Number(value >= 7));
const thetaOf = (model) => model.coef.toArray().flatMap((row, k) => [model.intercept[k], ...row]);

// From scikit-learn 1.9.1, newton-cholesky at tol 1e-13.
const SKLEARN = [
  ['two classes', {}, two, null, [-2.912241305, 0.68960217, -1.446531965, 0.000294598]],
  [
    'softmax',
    { C: 0.5 },
    three,
    null,
    [
      1.195470978, -1.041868345, 0.183409009, 0.019637034, 0.816404593, 0.328707167, 0.335788563,
      -0.012575546, -2.011875571, 0.713161178, -0.519197572, -0.007061488,
    ],
  ],
  ['no intercept', { fitIntercept: false }, two, null, [0.0, 0.360036177, -1.674491223, -0.004353676]],
  [
    'balanced classes with sample weights',
    { classWeight: 'balanced' },
    three,
    sampleWeight,
    [
      1.631456314, -1.847556096, 0.693398284, 0.033477153, 0.531333326, 0.667739698, 0.724494021,
      -0.018876685, -2.16278964, 1.179816398, -1.417892304, -0.014600468,
    ],
  ],
  [
    'a named class weight',
    { classWeight: { 1: 3 } },
    two,
    null,
    [-2.128609663, 0.799981341, -1.98734744, -0.000313255],
  ],
];

/** The gradient of the mean cross-entropy by θ, row by row. */
function lossGradient(model, rows, y) {
  const p = model.predictProba(rows).toArray();
  const outputs = model.classes.length === 2 ? [1] : range(model.classes.length);
  return outputs.map((k) =>
    range(
      rows[0].length + 1,
      (j) =>
        rows.reduce((sum, row, i) => sum + (p[i][k] - Number(y[i] === k)) * (j ? row[j - 1] : 1), 0) /
        rows.length,
    ),
  );
}

function noisyClasses(rows, cols, classes, seed) {
  const table = randomRows(rows, cols + classes, seed);
  const y = table.map((row, i) => {
    const scores = range(classes, (k) => 2 * row[k % cols] * (k % 2 ? 1 : -1) + row[cols + k]);
    return i < classes ? i : scores.indexOf(Math.max(...scores));
  });
  return { rows: table.map((row) => row.slice(0, cols)), y };
}

onBothBackends('LogisticRegression', () => {
  for (const solver of ['auto', 'newton', 'lbfgs', 'bfgs', 'cg', 'gd']) {
    test.each(SKLEARN)(`${solver} finds scikit-learn's optimum: %s`, (_, options, y, weights, expected) => {
      for (const input of solver === 'newton' ? [X] : [X, CsrMatrix.from(X)]) {
        const model = new LogisticRegression({ solver, ...options }).fit(input, y, { sampleWeight: weights });
        expect(model.converged).toBe(true);
        expectNear(thetaOf(model), expected, 1e-5);
        expectNear(model.costHistory.at(-1), model.cost(X, y, { sampleWeight: weights }), 1e-12);
      }
    });
  }

  test('the optimum meets its first-order conditions, for any shape and penalty', async () => {
    const shapes = fc.tuple(
      fc.integer({ min: 8, max: 90 }),
      fc.integer({ min: 1, max: 20 }),
      fc.integer({ min: 2, max: 5 }),
      fc.nat(),
    );
    const optimal = fc.property(
      shapes,
      fc.constantFrom('l1', 'l2'),
      fc.constantFrom(0.1, 1, 30),
      fc.boolean(),
      (shape, penalty, C, sparse) => {
        const { rows, y } = noisyClasses(...shape);
        const model = new LogisticRegression({ penalty, C }).fit(sparse ? CsrMatrix.from(rows) : rows, y);
        const strength = 1 / (C * rows.length);
        lossGradient(model, rows, y).forEach(([byIntercept, ...byCoef], k) => {
          expect(Math.abs(byIntercept)).toBeLessThan(1e-6);
          byCoef.forEach((slope, j) => {
            const coef = model.coef.get(k, j);
            const pull = strength * (penalty === 'l2' ? coef : Math.sign(coef));
            expect(Math.abs(slope + pull)).toBeLessThan(
              1e-6 + (penalty === 'l1' && coef === 0 ? strength : 0),
            );
          });
        });
      },
    );
    await fc.assert(optimal);
  });

  test('one against all is a two-class fit for each class', () => {
    const model = new LogisticRegression({ multiClass: 'ovr' }).fit(X, three, { sampleWeight });
    const apart = range(3, (k) =>
      new LogisticRegression().fit(
        X,
        three.map((label) => label === k),
        { sampleWeight },
      ),
    );
    expectNear(thetaOf(model), apart.flatMap(thetaOf), 1e-5);
    expectNear(
      model.cost(X, three, { sampleWeight }),
      apart.reduce((sum, one) => sum + one.costHistory.at(-1), 0),
      1e-10,
    );
    const shares = apart.map((one) => one.predictProba([X[0]]).get(0, 1));
    expectNear(
      model.predictProba([X[0]]),
      shares.map((share) => share / (shares[0] + shares[1] + shares[2])),
      1e-5,
    );
  });

  test('a numeric learningRate takes the textbook steps, from zero or from `initial`', () => {
    const { rows, y } = noisyClasses(40, 2, 2, 3);
    for (const initial of [null, [0.5, -1, 2]]) {
      const model = new LogisticRegression({
        solver: 'gd',
        learningRate: 0.3,
        C: 2,
        maxIter: 25,
        tol: 0,
        initial,
        recordTheta: true,
      }).fit(rows, y);
      let theta = initial ?? [0, 0, 0];
      for (let step = 0; step <= 25; step++) {
        const given = LogisticRegression.fromParameters(
          { coef: theta.slice(1), intercept: theta[0] },
          { C: 2 },
        );
        expectNear(model.thetaHistory.row(step), theta, 1e-12);
        expectNear(model.costHistory[step], given.cost(rows, y), 1e-12);
        const [gradient] = lossGradient(given, rows, y);
        theta = theta.map((value, j) => value - 0.3 * (gradient[j] + (j ? value / (2 * 40) : 0)));
      }
    }
    expect(warnings).toEqual([]);
  });

  test('softmax reaches the same optimum from a start that is not centred', () => {
    const { rows, y } = noisyClasses(200, 6, 4, 1);
    const fit = (initial) => new LogisticRegression({ C: 100, initial }).fit(rows, y);
    expectNear(fit(range(28, (k) => 3 + Math.sin(k))).coef, fit(null).coef, 1e-4);
  });

  test('a rate that drives the cost up is an error, and a sweep marks it', () => {
    expectRefusal(
      () => new LogisticRegression({ solver: 'gd', learningRate: 1, maxIter: 200 }).fit(X, two),
      NumericalError,
      /learningRate/,
    );
    const runs = sweepLearningRates(new LogisticRegression({ maxIter: 200 }), X, two, [1e-5, 1]);
    expect(runs.map((run) => run.diverged)).toEqual([false, true]);
  });

  test('units and offsets do not change an unpenalised fit', () => {
    const moved = X.map(([a, b, c]) => [1.8e12 + 1000 * a, b * 1e-9, c * 1e9, 7]);
    const expected = new LogisticRegression({ penalty: null }).fit(X, two).predictProba(X);
    for (const input of [moved, CsrMatrix.from(moved)]) {
      expectNear(
        new LogisticRegression({ penalty: null }).fit(input, two).predictProba(moved),
        expected,
        1e-4,
      );
    }
  });

  test('the default tolerance is enough where classes nearly separate along correlated features', () => {
    const { rows, y } = noisyClasses(400, 5, 5, 9);
    const mixed = rows.map((row, i) =>
      row.map((value) => 30 * (row[0] + 0.03 * value) + (y[i] === 0 ? 200 : 0)),
    );
    const optimum = new LogisticRegression({ solver: 'newton', tol: 1e-13 })
      .fit(mixed, y)
      .predictProba(mixed);
    for (const solver of ['auto', 'lbfgs'])
      expectNear(new LogisticRegression({ solver }).fit(mixed, y).predictProba(mixed), optimum, 1e-3);
  });

  test.each(['auto', 'newton', 'lbfgs', 'bfgs', 'cg', 'gd'])(
    '%s ends cleanly on separable data without a penalty',
    (solver) => {
      const model = new LogisticRegression({ solver, penalty: null }).fit(
        [[-2], [-1], [1], [2]],
        [0, 0, 1, 1],
      );
      expect([model.converged, warnings]).toEqual([true, []]);
      expectNear(model.predictProba([[-1e4], [1e4]]), [1, 0, 0, 1], 1e-9);
      expect(flat(model.predictLogProba([[1e4]])).every(Number.isFinite)).toBe(true);
    },
  );

  test.each([1e6, 1e9, 1e12])('a stray value of %d on the right side changes nothing', (stray) => {
    const { rows, y } = noisyClasses(200, 2, 2, 4);
    const expected = new LogisticRegression().fit(rows, y).coef;
    const table = [[stray, 0], ...rows];
    for (const input of [table, CsrMatrix.from(table)]) {
      expectNear(
        new LogisticRegression().fit(input, [Number(expected.get(0, 0) > 0), ...y]).coef,
        expected,
        1e-3,
      );
    }
    expect(warnings).toEqual([]);
  });

  test('exactly one half goes to the second class', () => {
    const model = LogisticRegression.fromParameters({
      coef: [[1, 1]],
      intercept: [-3],
      classes: ['no', 'yes'],
    });
    expect(
      model.predict([
        [1, 1],
        [1, 2],
      ]),
    ).toEqual(['no', 'yes']);
    expectNear(model.predictProba([[0, 0]]), [sigmoid(3), 1 / (1 + Math.exp(3))], 1e-15);
  });

  test('running out of steps warns once', () => {
    expect(new LogisticRegression({ maxIter: 2 }).fit(X, three).converged).toBe(false);
    expect(warnings).toEqual([{ code: 'not-converged', message: expect.stringMatching(/maxIter/) }]);
  });

  test('a sparse table far too large to be dense is fitted', () => {
    const [rows, cols] = [20_000, 100_000];
    const indices = range(rows, (i) => [i % 2, 2 + ((i * 7919) % (cols - 2))]).flat();
    const table = new CsrMatrix({
      rows,
      cols,
      indices,
      data: indices.map(() => 1),
      indptr: range(rows + 1, (i) => 2 * i),
    });
    const y = range(rows, (i) => i % 2);
    expect(new LogisticRegression({ tol: 1e-4 }).fit(table, y).score(table, y)).toBe(1);
  });

  test('bad options and parameters are refused by name', () => {
    expectRefusal(() => new LogisticRegression({ penalty: 'l1', solver: 'lbfgs' }), InputError, /l1.*auto/);
    expectRefusal(() => new LogisticRegression({ C: 0 }), InputError, /C must/);
    expectRefusal(
      () => new LogisticRegression({ initial: [0, 0, 0, 0] }).fit(X, three),
      InputError,
      /needs 12/,
    );
    expectRefusal(() => new LogisticRegression({ classWeight: { yes: 2 } }).fit(X, two), InputError, /yes/);
    expectRefusal(() => new LogisticRegression().fit(X, two, { sampleWeight: two }), InputError, /one class/);
    expectRefusal(
      () => new LogisticRegression({ solver: 'newton' }).fit(CsrMatrix.from(X), two),
      InputError,
      /CsrMatrix/,
    );
    expectRefusal(
      () => new LogisticRegression({ solver: 'bfgs' }).fit(randomRows(2, 5000), [0, 1]),
      CapacityError,
      /lbfgs/,
    );
    expectRefusal(
      () => LogisticRegression.fromParameters({ coef: [[1], [2]], classes: [0, 1] }),
      InputError,
      /2 rows/,
    );
    expectRefusal(() => new LogisticRegression().fit(X, two).cost(X, three), InputError, /not one of/);
  });
});

test('the number of threads changes no bit of a logistic fit', () => {
  for (const classes of [2, 4]) {
    const { rows, y } = noisyClasses(12_000, 30, classes, 5);
    const [alone, ...shared] = [1, 2, 3].map((threads) => {
      configure({ threads });
      return JSON.stringify(new LogisticRegression().fit(rows, y));
    });
    expect(shared).toEqual([alone, alone]);
  }
});
