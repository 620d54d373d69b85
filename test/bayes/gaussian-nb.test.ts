import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CsrMatrix, GaussianNB, InputError, NumericalError } from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, randomRows, range } from '../support/index.js';

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const variance = (values, centre = mean(values)) => mean(values.map((value) => (value - centre) ** 2));

/** The textbook's log P(class) + Σ log N(x; mean, variance). */
function textbook(X, y, classes, queries) {
  const byClass = range(classes, (c) => {
    const own = X.filter((_, i) => y[i] === c);
    const normals = X[0].map((_, j) => {
      const column = own.map((row) => row[j]);
      return [mean(column), variance(column) + 1e-9 * variance(X.map((row) => row[j]))];
    });
    return { prior: own.length / X.length, normals };
  });
  const logDensity = (x, [centre, spread]) =>
    -(Math.log(2 * Math.PI * spread) + (x - centre) ** 2 / spread) / 2;
  return queries.map((row) =>
    byClass.map(({ prior, normals }) =>
      row.reduce((sum, x, j) => sum + logDensity(x, normals[j]), Math.log(prior)),
    ),
  );
}

const y = range(40, (i) => i % 2);
/** Quarters, which survive a large offset exactly. */
const X = randomRows(40, 3).map((row, i) =>
  row.map((value) => Math.max(0, Math.round(4 * value) / 4 + y[i])),
);

onBothBackends('GaussianNB', () => {
  test('it follows the textbook at any shape, over one batch of rows or several', async () => {
    const sizes = [
      fc.constantFrom(21, 22, 23, 5003),
      fc.integer({ min: 1, max: 9 }),
      fc.integer({ min: 2, max: 7 }),
    ];
    await fc.assert(
      fc.property(...sizes, (rows, cols, classes) => {
        const [table, labels] = [randomRows(rows, cols, rows), range(rows, (i) => i % classes)];
        const joint = new GaussianNB().fit(table, labels).predictJointLogProba(table);
        expectNear(joint, textbook(table, labels, classes, table), 1e-11);
      }),
      { numRuns: 15 },
    );
  });

  test('its attributes are the moments of each class', () => {
    const model = new GaussianNB({ varSmoothing: 0.5 }).fit([[0], [2], [4], [6], [8]], [0, 0, 1, 1, 1]);
    expectNear([model.theta, model.epsilon, model.var], [1, 6, 4, 5, 4 + 8 / 3], 1e-15);
    expectNear([model.classCount, model.classPrior], [2, 3, 0.4, 0.6], 1e-15);
  });

  test('the offset and the units of a column make no difference, dense or sparse', () => {
    const wanted = new GaussianNB().fit(X, y).predictProba(X);
    for (const change of [(v) => v + 1.7e12, (v) => v * 1e-250, (v) => v * 1e250, (v) => v]) {
      const table = X.map(([a, b, c]) => [a, change(b), c]);
      for (const form of [table, CsrMatrix.from(table)])
        expectNear(new GaussianNB().fit(form, y).predictProba(form), wanted, 1e-10);
    }
  });

  test('a zero that is far from a class counts in a sparse row', () => {
    const model = new GaussianNB().fit(
      X.map((row) => row.map((value) => value + 1000)),
      y,
    );
    const queries = [
      [1000, 0, 1001],
      [0, 0, 0],
      [0, 999, 0],
    ];
    expectNear(
      model.predictJointLogProba(CsrMatrix.from(queries)),
      model.predictJointLogProba(queries),
      1e-14,
    );
  });

  test('a column that is constant, or so but for rounding, is ignored', () => {
    const wider = X.map((row, i) => [...row, 0.1, y[i] ? 0.3 : 0.1 + 0.2]);
    const shares = new GaussianNB().fit(wider, y).predictProba(X.map((row) => [...row, 1e200, 0.3]));
    expectNear(shares, new GaussianNB().fit(X, y).predictProba(X), 1e-14);
  });

  test('a class without spread is a narrow peak, even without smoothing', () => {
    const model = new GaussianNB({ varSmoothing: 0 }).fit([[0], [0], [1], [1]], [0, 0, 1, 1]);
    expectNear(model.predictProba([[0], [0.6]]), [1, 0, 0, 1], 1e-12);
  });

  test('a row without weight leaves no trace, however large', () => {
    const sampleWeight = [0, ...y.map(() => 1e-200)];
    const model = new GaussianNB().fit([[1e308, -1e308, 1e308], ...X], [0, ...y], { sampleWeight });
    expectNear(model.predictProba(X), new GaussianNB().fit(X, y).predictProba(X), 1e-12);
  });

  test('batches add up to one fit, and a class has no probability until it has rows', () => {
    const table = X.map((row) => row.map((value) => value + 1.7e12));
    const model = new GaussianNB({ priors: [0.1, 0.9] }).partialFit([table[0]], [0], { classes: [0, 1] });
    expect(model.predictProba([table[1]]).toArray()).toEqual([[1, 0]]);
    for (let i = 1; i < 40; i += 3) model.partialFit(table.slice(i, i + 3), y.slice(i, i + 3));
    expectNear(model.predictLogProba(table), model.clone().fit(X, y).predictLogProba(X), 1e-12);
  });

  test('priors replace the shares of the classes, and must suit them', () => {
    const model = new GaussianNB({ priors: [0.2, 0.8] }).fit([[5], [5], [5]], [0, 0, 1]);
    expectNear(model.predictProba([[7]]), [0.2, 0.8], 1e-15);
    expectRefusal(() => model.fit([[1], [2], [3]], [0, 1, 2]), InputError, /2 priors.*3 classes/);
    expectRefusal(() => new GaussianNB({ priors: [0.5, 0.6] }), InputError, /add up to 1/);
  });

  test('what overflows is refused', () => {
    const wide = [[1e308], [-1e308], [0]];
    expectRefusal(() => new GaussianNB().fit(wide, [0, 0, 1]), NumericalError, /column 0/);
    expectRefusal(() => new GaussianNB().fit(X, y).predict([X[0], [1e200, 0, 0]]), NumericalError, /row 1/);
  });
});
