import { expect, test } from 'vitest';
import * as ml from '../../src/index.js';
import { expectNear, expectRefusal, randomRows } from '../support/index.js';

const { CsrMatrix, Matrix, permutationImportance } = ml;
const X = randomRows(400, 3, 1).map((row) => row.map((value) => Math.round(value) + 0));
const y = X.map(([a, , c]) => 3 * a - c);
const model = new ml.LinearRegression().fit(X, y);
const options = { scoring: 'negMeanSquaredError', nRepeats: 8 };
const expected = permutationImportance(model, X, y, options);
const own = (read) => ({ fit() {}, clone() {}, predict: (rows) => rows.map(read) });

test('shuffling a term θx of an exact fit costs 2θ² var(x)', () => {
  const { variances } = new ml.VarianceThreshold().fit(X);
  expectNear(expected.importancesMean, [18 * variances[0], 0, 2 * variances[2]], 0.05);
  expect(expected.importancesStd[0]).toBeGreaterThan(0);
  expect([expected.featureNames, expected.importances.cols]).toEqual([['x0', 'x1', 'x2'], 8]);
});

test('every form of X gives the same importances, and is left as it was', async () => {
  const forms = [
    [model, Matrix.from(X)],
    [model, CsrMatrix.from(X)],
    [own(([a, , c]) => 3 * a - c), X],
    [
      own((record) => 3 * record.a - (record.c ?? 0)),
      X.map(([a, b, c]) => ({ a, ['__proto__']: b, ...(c && { c }) })),
    ],
  ];
  for (const [fitted, form] of forms) {
    const before = JSON.stringify(form);
    const { importances, featureNames } = await ml.permutationImportanceAsync(fitted, form, y, options);
    expectNear(importances, expected.importances, 1e-9);
    expect(JSON.stringify(form)).toBe(before);
    if (form[0]?.a !== undefined) expect(featureNames).toEqual(['a', '__proto__', 'c']);
  }
});

test('a list of texts is one column', () => {
  expectNear(permutationImportance(own(Number), y.map(String), y).importancesMean, [2], 0.1);
});

test('a model must have been fitted', () => {
  expectRefusal(() => permutationImportance(new ml.Ridge(), X, y), ml.NotFittedError);
});
