// Every contender's output is scored here, outside its process, so that all figures mean the same.
import { multiplyVector, sum } from './data/arrays.js';

/**
 * @typedef {object} Quality
 * @property {string} name
 * @property {(data: import('./workloads.js').Data, output: Record<string, Float64Array>) => number} score
 * @property {(score: number) => string} format
 */

const ones = (length) => new Float64Array(length).fill(1);
const squaredDistance = (expected, actual) => sum(expected.map((value, i) => (value - actual[i]) ** 2));
const relativeError = (expected, actual) =>
  Math.sqrt(squaredDistance(expected, actual) / sum(expected.map((value) => value ** 2)));
const scientific = (score) => score.toExponential(0);

/** @type {Quality} How far (X B) 1 is from X (B 1). */
export const productResidual = {
  name: 'residual',
  score: ({ X, B, cols }, { product }) =>
    relativeError(multiplyVector(X, multiplyVector(B, ones(cols))), multiplyVector(product, ones(cols))),
  format: scientific,
};

/** @type {Quality} How far U diag(s) Vᵀ 1 is from X 1. */
export const svdResidual = {
  name: 'residual',
  score({ X, cols }, { u, s, vt }) {
    const scaled = multiplyVector(vt, ones(cols)).map((value, i) => s[i] * value);
    return relativeError(multiplyVector(X, ones(cols)), multiplyVector(u, scaled));
  },
  format: scientific,
};

/** @type {Quality} */
export const r2 = {
  name: 'R²',
  score({ yTest }, { predicted }) {
    const baseline = new Float64Array(yTest.length).fill(sum(yTest) / yTest.length);
    return 1 - squaredDistance(yTest, predicted) / squaredDistance(yTest, baseline);
  },
  format: (score) => score.toPrecision(4),
};
