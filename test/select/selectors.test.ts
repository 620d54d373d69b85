import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as ml from '../../src/index.js';
import { chiSquaredTail, fTail } from '../../src/select/tails.js';
import { expectNear, expectRefusal, range, warnings } from '../support/index.js';
import { Spy, target, three, X } from './table.js';

const { CsrMatrix, InputError, Ridge, SelectKBest, SequentialFeatureSelector, VarianceThreshold } = ml;
const mapped = (change) => X.map((row) => row.map(change));
const kept = (selector) => [...selector.getSupport({ indices: true })];
const best = (scoreFunc, rows, y) => new SelectKBest({ scoreFunc, k: 2 }).fit(rows, y);

test.each([
  [
    'fClassif',
    three,
    [17.523470086, 8.1032464641, 1.3955363909],
    [1.1699484699e-6, 0.00079941029246, 0.25603393731],
  ],
  [
    'fRegression',
    target,
    [34.611681224, 21.434250726, 0.33097720578],
    [2.1221498534e-7, 2.1095087165e-5, 0.56730954036],
  ],
  [
    'chi2',
    three,
    [10.990250457, 6.2575699134, 0.23340213278],
    [0.0041067421527, 0.043770948553, 0.88985115983],
  ],
])('%s has the scores and p-values of scikit-learn', (scoreFunc, y, scores, pValues) => {
  const rows = mapped((value) => value + 1);
  for (const form of [rows, CsrMatrix.from(rows)]) {
    const selector = best(scoreFunc, form, y);
    expectNear(selector.scores, scores, 1e-9);
    expectNear(selector.pValues.map(Math.log), pValues.map(Math.log), 1e-9);
    expect(selector.getSupport()).toEqual([true, true, false]);
  }
});

test('the tails match their closed forms', () => {
  for (const x of [1e-6, 0.3, 2, 9, 300]) {
    expectNear(chiSquaredTail(x, 4), Math.exp(-x / 2) * (1 + x / 2), 1e-12);
    expectNear(fTail(x, 1, 1), 1 - (2 / Math.PI) * Math.atan(Math.sqrt(x)), 1e-12);
    for (const within of [3, 1e6])
      expectNear(fTail(x, 2, within), Math.exp((-within / 2) * Math.log1p((2 * x) / within)), 1e-8);
  }
  expect([0, Infinity].flatMap((x) => [fTail(x, 2, 9), chiSquaredTail(x, 3)])).toEqual([1, 1, 0, 0]);
});

test.each([
  ['fClassif', three],
  ['fRegression', target],
])('%s is chosen by y, ignores units, and gives a constant 0', (scoreFunc, y) => {
  const { scores } = best(scoreFunc, X, y);
  for (const change of [(value) => value + 1e9, (value) => value * 1e250, (value) => value * 1e-250])
    expectNear(best('auto', mapped(change), y).scores, scores, 1e-6);
  const flat = best(
    scoreFunc,
    mapped((value, j) => (j ? value : 0.1)),
    y,
  );
  expect([flat.scores[0], flat.pValues[0], kept(flat)]).toEqual([0, 1, [1, 2]]);
});

test('variances match the two-pass formula, dense or sparse', async () => {
  const cell = fc.constantFrom(0, 0, 0.1, -3, 7);
  await fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell), { minLength: 2, maxLength: 20 }), (pairs) => {
      const rows = pairs.map((pair, i) => [...pair, i]);
      const columns = range(3, (j) => rows.map((row) => row[j]));
      const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
      for (const form of [rows, CsrMatrix.from(rows)]) {
        const selector = new VarianceThreshold().fit(form);
        expectNear(
          selector.variances,
          columns.map((values) => mean(values.map((value) => (value - mean(values)) ** 2))),
          1e-12,
        );
        expect(selector.getSupport()).toEqual(columns.map((values) => new Set(values).size > 1));
      }
    }),
  );
});

test('missing values are left out of a variance, and a tiny column is no constant', () => {
  const selector = new VarianceThreshold().fit([
    [NaN, null, 1e-200, 5],
    [1, null, 2e-200, NaN],
    [3, null, 0, 5],
  ]);
  expect([[...selector.variances], selector.featureNamesOut([...'abcd'])]).toEqual([
    [1, 0, 0, 0],
    ['a', 'c'],
  ]);
});

test('a sparse table stays sparse', () => {
  const selected = new SelectKBest({ k: 2 }).fitTransform(CsrMatrix.from(X), three);
  expect(selected).toEqual(CsrMatrix.from(X.map((row) => row.slice(0, 2))));
});

test('a score function of your own ranks NaN last, and too large a k keeps all', () => {
  const selector = best(() => [-5, NaN, -9], X, three);
  expect([kept(selector), selector.pValues]).toEqual([[0, 2], null]);
  expect([kept(new SelectKBest({ k: 'all' }).fit(X, three)), warnings.length]).toEqual([[0, 1, 2], 0]);
  expect([kept(new SelectKBest().fit(X, three)), warnings.length]).toEqual([[0, 1, 2], 1]);
});

test.each([
  [{ nFeaturesToSelect: 3 }, [0, 1, 4]],
  [{ tol: 0.01 }, [0, 1, 4]],
  [{ direction: 'backward', nFeaturesToSelect: 0.6 }, [0, 1, 4]],
  [{ direction: 'backward', tol: 0.01 }, [0, 1, 2, 4]],
])('a sequential selector with %o keeps what scikit-learn does', (options, expected) => {
  const wide = X.map((row, i) => [...row, row[0] + row[2], Math.cos(i * i)]);
  const selector = new SequentialFeatureSelector({
    estimator: new Ridge(),
    cv: new ml.KFold({ nSplits: 3 }),
    ...options,
  });
  expect([kept(selector.fit(wide, target)), selector.nFeaturesToSelect]).toEqual([expected, expected.length]);
});

test('a sequential selector keeps groups whole', () => {
  const spy = new Spy();
  new SequentialFeatureSelector({ estimator: spy, cv: 2 }).fit(
    X,
    range(60, (i) => i % 4),
    { groups: range(60, (i) => i % 2) },
  );
  expect(spy.log.map(({ y }) => new Set(y).size)).toEqual(range(6, () => 2));
});

test.each([
  [() => new VarianceThreshold({ threshold: 9 }).fit(X), /No column/],
  [() => best('chi2', X, three), /row 1, column 1 is negative/],
  [() => best('chi2', CsrMatrix.from(X), three), /row 1, column 1 is negative/],
  [() => best('fClassif', X, target), /fRegression/],
  [() => best('auto', X), /\by\b/],
  [() => best(() => [1], X, three), /3 columns/],
  [
    () => new SequentialFeatureSelector({ estimator: new Ridge(), nFeaturesToSelect: 4 }).fit(X, target),
    /only 3/,
  ],
])('a bad selection is refused: %#', (action, pattern) => expectRefusal(action, InputError, pattern));

test.each(['fClassif', 'fRegression', 'chi2'])(
  '%s over many batches of rows agrees with its sparse form',
  (scoreFunc) => {
    const y = range(9001, (i) => i % 3);
    const rows = y.map((label, i) =>
      range(5, (j) => Math.max(0, Math.sin(i * (j + 1.3)) + (label * j) / 20)),
    );
    expectNear(best(scoreFunc, rows, y).scores, best(scoreFunc, CsrMatrix.from(rows), y).scores, 1e-9);
    rows[8000][3] = NaN;
    expectRefusal(() => best(scoreFunc, rows, y), InputError, /row 8000, column 3/);
  },
);
