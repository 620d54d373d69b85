import { expect, test } from 'vitest';
import { takeColumns } from '../../src/core/take-columns.js';
import {
  BaggingClassifier,
  BaggingRegressor,
  CsrMatrix,
  DecisionTreeClassifier,
  InputError,
  loadModel,
  LogisticRegression,
  Matrix,
} from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, range } from '../support/index.js';
import { sum } from '../tree/naive.js';
import { makeProblem } from '../tree/problems.js';
import { Disguised, Nearest } from './own-estimators.js';

/** Each entry tells its own row and column. */
const grid = range(20, (i) => range(5, (j) => 10 * i + j));

onBothBackends('bagging', () => {
  test('trees that share their ranks are the trees that would be fitted one by one', () => {
    const { X, y } = makeProblem({
      rows: 120,
      columns: ['continuous', 'fewValued', 'withMissing'],
      classes: 3,
    });
    const tree = new DecisionTreeClassifier({ maxDepth: 4, classWeight: { 1: 2 } });
    const [shared, apart] = [tree, new Disguised(tree)].map((estimator) =>
      new BaggingClassifier({ estimator, oobScore: true }).fit(X, y),
    );
    expectNear(shared.predictProba(X), apart.predictProba(X), 1e-14);
    expect(shared.oobScore).toBe(apart.oobScore);
  });

  test('a sample with one class votes for it, and one that lacks a class gives it nothing', () => {
    const X = range(30, (i) => [i]);
    const y = range(30, (i) => (i === 0 ? 'a' : i < 25 ? 'b' : 'c'));
    const model = new BaggingClassifier({
      estimator: new LogisticRegression(),
      maxSamples: 5,
      nEstimators: 20,
    }).fit(X, y);
    const again = loadModel(model.toBytes());
    expect(again.predict([[12]])).toEqual(['b']);
    for (const row of again.predictProba(X).toArray()) expectNear(sum(row), 1, 1e-12);
  });
});

test('an estimator without weights gets repeated rows, and the ensemble predicts the mean', () => {
  const fits = [];
  const model = new BaggingRegressor({ estimator: new Nearest(fits) }).fit(grid, range(20));
  expect(fits.map(({ y }) => y.length)).toEqual(range(10, () => 20));
  for (const { X, y } of fits) expect(X).toEqual(y.map((row) => grid[row]));
  expect(fits.every(({ y }) => new Set(y).size < 20)).toBe(true);
  const answers = fits.map(({ X, y }) => new Nearest().fit(X, y).predict([grid[7]])[0]);
  expectNear(model.predict([grid[7]]), sum(answers) / 10, 1e-14);
});

test('without replacement, each copy gets different rows and columns, and is asked about its own', () => {
  const fits = [];
  const options = {
    estimator: new Nearest(fits),
    bootstrap: false,
    maxSamples: 0.5,
    maxFeatures: 2,
    oobScore: true,
  };
  const model = new BaggingClassifier(options).fit(
    grid,
    range(20, (i) => i < 10),
  );
  for (const { X } of fits) expect([new Set(X.flat()).size, X[0].length]).toEqual([20, 2]);
  expect(new Set(fits.map(({ X }) => String(X[0].map((entry) => entry % 10)))).size).toBeGreaterThan(3);
  expect(
    model
      .predictProba([grid[0], grid[19]])
      .toArray()
      .map((row) => row.map(Math.round)),
  ).toEqual([
    [0, 1],
    [1, 0],
  ]);
  expect(model.oobScore).toBeGreaterThan(0.8);
});

test('a row without weight is never drawn', () => {
  const fits = [];
  new BaggingRegressor({ estimator: new Nearest(fits) }).fit(grid, range(20), {
    sampleWeight: range(20, (i) => i % 2),
  });
  expect(new Set(fits.flatMap(({ y }) => y.map((row) => row % 2)))).toEqual(new Set([1]));
});

test('columns of a sparse table are taken as those of a dense one, repeats included', () => {
  const rows = [
    [1, 0, 2, 0],
    [0, 0, 0, 0],
    [0, 3, 4, 5],
  ];
  const expected = rows.map(([a, , c]) => [a, c, c]);
  expect(takeColumns(Matrix.from(rows), Int32Array.of(0, 2, 2)).toArray()).toEqual(expected);
  expect(
    takeColumns(CsrMatrix.from(rows), Int32Array.of(0, 2, 2))
      .toDense()
      .toArray(),
  ).toEqual(expected);
});

test('what cannot be drawn or used is refused', () => {
  const fit = (options, fitOptions) => () => new BaggingRegressor(options).fit(grid, range(20), fitOptions);
  expectRefusal(fit({ maxFeatures: 6 }), InputError, /maxFeatures is 6.*5 columns/);
  expectRefusal(fit({ bootstrap: false, maxSamples: 21 }), InputError, /maxSamples is 21.*20 rows/);
  expectRefusal(fit({ bootstrap: false, oobScore: true }), InputError, /left out/);
  expectRefusal(
    fit({ bootstrap: false, estimator: new Nearest() }, { sampleWeight: range(20) }),
    InputError,
    /sampleWeight/,
  );
  expectRefusal(fit({ estimator: {} }), InputError, /fit, clone, predict/);
});

test("a member's unusable answer is refused, by its name", () => {
  class Silent extends Nearest {
    clone = () => new Silent();
    predict = () => [NaN];
  }
  const fit = (Bagging) => new Bagging({ estimator: new Silent() }).fit(grid, range(20));
  expectRefusal(() => fit(BaggingRegressor).predict([grid[0]]), InputError, /Silent.predict\(X\) at row 0/);
  expectRefusal(() => fit(BaggingClassifier).predict([grid[0]]), InputError, /Silent.*not a class/);
  expectRefusal(() => fit(BaggingRegressor).predict(grid), InputError, /20 rows.*1 value/);
});
