import { expect, test } from 'vitest';
import { loadDiabetes } from '../../src/datasets/index.js';
import { LinearRegression } from '../../src/index.js';
import { expectNear } from '../support/index.js';

// From scikit-learn 1.9.1.
const FIRST_ROW = [
  0.03807590643, 0.05068011874, 0.06169620652, 0.02187238551, -0.04422349842, -0.03482076284, -0.04340084565,
  -0.002592261998, 0.01990748617, -0.01764612516,
];
const R2 = 0.5177484222203499;

test('the scaled table is scikit-learn’s', () => {
  const { X, y, featureNames } = loadDiabetes();
  expect([X.length, y.length, featureNames.length]).toEqual([442, 442, 10]);
  expectNear(X[0], FIRST_ROW, 1e-9);
  expectNear(new LinearRegression().fit(X, y).score(X, y), R2, 1e-12);
});

test('unscaled, it holds the measurements as taken, afresh at each call', () => {
  loadDiabetes({ scaled: false }).X[0].fill(0);
  expect(loadDiabetes({ scaled: false }).X[0].slice(0, 4)).toEqual([59, 2, 32.1, 101]);
});
