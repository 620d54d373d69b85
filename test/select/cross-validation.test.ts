import { expect, test } from 'vitest';
import * as ml from '../../src/index.js';
import { expectNear, expectRefusal, range, warnings } from '../support/index.js';
import { Spy, target, three, two, X } from './table.js';

const {
  crossValPredict,
  crossValScore,
  CsrMatrix,
  InputError,
  KFold,
  LogisticRegression,
  Matrix,
  Pipeline,
  Ridge,
} = ml;
const cv = new KFold({ nSplits: 2 });
const logistic = new LogisticRegression({ tol: 1e-10 });

test.each([
  [null, two, [0.766667, 0.766667]],
  ['balancedAccuracy', two, [0.739234, 0.736111]],
  ['f1', two, [0.666667, 0.666667]],
  ['precision', two, [0.7, 0.777778]],
  ['recall', two, [0.636364, 0.583333]],
  ['roc_auc', two, [0.880383, 0.847222]],
  ['averagePrecision', two, [0.808053, 0.828747]],
  ['negLogLoss', two, [-0.434973, -0.480171]],
  ['f1Macro', three, [0.611111, 0.604344]],
  ['f1Micro', three, [0.6, 0.6]],
  ['precisionWeighted', three, [0.657143, 0.636364]],
  ['rocAucOvr', three, [0.793783, 0.857413]],
  ['rocAucOvoWeighted', three, [0.793779, 0.856994]],
  [null, target, [0.633964, 0.606645]],
  ['negMeanSquaredError', target, [-0.495939, -0.534287]],
  ['negRootMeanSquaredError', target, [-0.704229, -0.730949]],
  ['negMeanAbsoluteError', target, [-0.612711, -0.639357]],
])('scoring %s gives the scores of scikit-learn', (scoring, y, expected) => {
  expectNear(crossValScore(y === target ? new Ridge() : logistic, X, y, { cv, scoring }), expected, 3e-6);
});

test('every form of X gives the same scores, at once or asynchronously', async () => {
  const expected = crossValScore(new Ridge(), X, target);
  for (const form of [Matrix.from(X), CsrMatrix.from(X), { rows: 60, cols: 3, data: X.flat() }])
    expectNear(await ml.crossValScoreAsync(new Ridge(), form, Float64Array.from(target)), expected, 1e-4);
});

test.each([
  ['rows', (i) => [i]],
  ['records', (i) => ({ i })],
  ['strings', String],
])('an estimator of your own gets %s as given, with their targets and weights', (_, make) => {
  const spy = new Spy();
  crossValScore(spy, range(4, make), [0, 1, 2, 3], { cv, sampleWeight: [5, 6, 7, 8] });
  expect(spy.log[0]).toEqual({
    X: [2, 3].map(make),
    y: [2, 3],
    sampleWeight: Float64Array.of(7, 8),
    asked: [0, 1].map(make),
  });
});

test('weights count in the score as well as in the fit', () => {
  const sampleWeight = range(60, (i) => i % 3);
  const model = new Ridge().fit(X.slice(30), target.slice(30), { sampleWeight: sampleWeight.slice(30) });
  const expected = model.score(X.slice(0, 30), target.slice(0, 30), {
    sampleWeight: sampleWeight.slice(0, 30),
  });
  for (const scoring of [null, (fitted, ...rest) => fitted.score(...rest)])
    expectNear(crossValScore(new Ridge(), X, target, { cv, sampleWeight, scoring })[0], expected, 1e-12);
  expectRefusal(
    () => crossValScore(new ml.PolynomialFeatures(), X, target, { sampleWeight }),
    InputError,
    /sampleWeight/,
  );
});

test('a model with a score of its own is scored by it', () => {
  class Modest extends Ridge {
    score = (rows) => -rows.rows;
  }
  expect([
    ...crossValScore(new Pipeline([new ml.StandardScaler(), new Modest()]), X, target, { cv }),
  ]).toEqual([-30, -30]);
});

test('a number of folds shuffles, stratifies for a classifier, and keeps groups whole', () => {
  const sorted = two.toSorted();
  const shares = crossValScore(logistic, X, sorted, {
    cv: 4,
    scoring: (_, __, y) => y.filter((label) => label === 'yes').length,
  });
  expect([...shares].sort()).toEqual([5, 6, 6, 6]);
  const spy = new Spy();
  crossValScore(spy, range(60), target, { groups: range(60, (i) => i % 7) });
  for (const { X: fitted, asked } of spy.log)
    expect(asked.filter((i) => fitted.some((k) => k % 7 === i % 7))).toEqual([]);
  expect(crossValScore(new Ridge(), X, target, { randomState: 1 })).not.toEqual(
    crossValScore(new Ridge(), X, target),
  );
});

test('each step of a pipeline sees only the rows of its fold', () => {
  const spy = new Spy();
  crossValScore(new Pipeline([new ml.MinMaxScaler(), spy]), [[0], [1], [2], [4]], [0, 1, 2, 3], { cv });
  expect(spy.log.map(({ asked }) => [...asked.data])).toEqual([
    [-1, -0.5],
    [2, 4],
  ]);
});

test('a precomputed kernel keeps only the columns of the rows fitted on', () => {
  const spy = new Spy([], { kernel: 'precomputed' });
  const kernel = range(4, (i) => range(4, (j) => 10 * i + j));
  crossValScore(new Pipeline([spy]), kernel, [0, 1, 2, 3], { cv: [{ train: [3, 0], test: [1, 2] }] });
  expect([[...spy.log[0].X.data], [...spy.log[0].asked.data]]).toEqual([
    [33, 30, 3, 0],
    [13, 10, 23, 20],
  ]);
  expectRefusal(() => crossValScore(spy, X, target), InputError, /square/);
});

test('predictions come back in the order of the rows', async () => {
  const folds = [0, 1].map((k) => ({
    train: range(30, (i) => 2 * i + 1 - k),
    test: range(30, (i) => 2 * i + k),
  }));
  const models = folds.map(({ train }) =>
    logistic.clone().fit(
      train.map((i) => X[i]),
      train.map((i) => three[i]),
    ),
  );
  const own = { split: () => folds.values() };
  expect(await ml.crossValPredictAsync(logistic, X, three, { cv: own })).toEqual(
    X.map((row, i) => models[i % 2].predict([row])[0]),
  );
  for (const method of ['predictProba', 'predictLogProba', 'decisionFunction'])
    expectNear(
      crossValPredict(logistic, X, three, { cv: own, method }),
      X.map((row, i) => models[i % 2][method]([row])),
      1e-12,
    );
  expect(crossValPredict(new Spy(), range(4), [0, 2, 4, 8], { cv })).toEqual(Float64Array.of(6, 6, 1, 1));
});

test('a class that a fold never saw has probability 0', () => {
  const y = two.with(0, 'once');
  const shares = crossValPredict(logistic, X, y, { cv, method: 'predictProba' });
  const [no, yes] = logistic.clone().fit(X.slice(30), y.slice(30)).predictProba([X[0]]).data;
  expectNear(shares.row(0), [no, 0, yes], 1e-12);
  expectRefusal(
    () => crossValPredict(logistic, X, y, { cv, method: 'decisionFunction' }),
    InputError,
    /never saw/,
  );
});

test('progress counts folds, a warning comes once, and a signal stops the work', async () => {
  const steps = [];
  crossValScore(new LogisticRegression({ maxIter: 1 }), X, three, {
    cv: 3,
    onProgress: ({ step, total }) => steps.push(`${step}/${total}`),
  });
  expect([steps, warnings.length]).toEqual([['1/3', '2/3', '3/3'], 1]);
  const [controller, spy] = [new AbortController(), new Spy()];
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await expect(ml.crossValScoreAsync(spy, X, target, options)).rejects.toThrow(
    expect.objectContaining({ name: 'AbortError' }),
  );
  expect(spy.log).toHaveLength(1);
});

test.each([
  [() => crossValScore(new Ridge(), X.with(41, [0, NaN, 0]), target), /row 41, column 1/],
  [() => crossValScore(new Ridge(), X.with(41, [0, 'a', 0]), target), /row 41, column 1/],
  [() => crossValScore(new Ridge(), X, target.slice(1)), /60.*59/],
  [() => crossValScore(Ridge, X, target), /estimator/],
  [() => crossValScore(new Ridge(), X, { cv: 3 }), /pass null as y/],
  [() => crossValScore(new Ridge(), X, target, { cv: 1 }), /cv must be/],
  [() => crossValScore(new Ridge(), X, target, { cv: 60 }), /undefined for one row/],
  [() => crossValScore(new Ridge(), X, target, { cv: [] }), /no folds/],
  [() => crossValScore(new Ridge(), X, target, { cv: [{ train: [0], test: [60] }] }), /fold 0.*0 to 59/],
  [() => crossValScore(new Ridge(), X, target, { cv, groups: three }), /ignore groups/],
  [() => crossValScore(new Ridge(), X, target, { scoring: 'mse' }), /negMeanSquaredError/],
  [() => crossValScore(new Ridge(), X, target, { scoring: () => NaN }), /NaN/],
  [() => crossValScore(logistic, X, three, { scoring: 'f1' }), /f1Macro/],
  [
    () => crossValPredict(new Ridge(), X, target, { cv: new ml.TimeSeriesSplit() }),
    /row 0 is tested 0 times/,
  ],
])('a bad call is refused, by its cause: %#', (action, pattern) =>
  expectRefusal(action, InputError, pattern),
);
