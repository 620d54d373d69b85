// Every contender's output is scored here, outside its process, so that all figures mean the same.
import { multiplyVector, sum } from './data/arrays.js';

/**
 * @typedef {object} Quality
 * @property {string} name
 * @property {(data: import('./workloads/index.js').Data, output: Record<string, Float64Array>) => number} score
 * @property {(score: number) => string} format
 * @property {(score: number, other: number) => boolean} isClearlyWorse By more than chance or rounding.
 */

const ones = (length) => new Float64Array(length).fill(1);
const squaredNorm = (values) => sum(values.map((value) => value ** 2));
const squaredDistance = (expected, actual) => sum(expected.map((value, i) => (value - actual[i]) ** 2));
const relativeError = (expected, actual) =>
  Math.sqrt(squaredDistance(expected, actual) / squaredNorm(expected));

const residual = {
  name: 'residual',
  format: (score) => score.toExponential(0),
  isClearlyWorse: (score, other) => score > 1e4 * Math.max(other, Number.EPSILON),
};

const heldOutScore = {
  format: (score) => score.toPrecision(4),
  isClearlyWorse: (score, other) => score < other - 0.02,
};

const cost = {
  name: 'cost',
  format: (score) => score.toPrecision(7),
  isClearlyWorse: (score, other) => score > other * (1 + 1e-4),
};

/** @type {Quality} How far (X B) 1 is from X (B 1). */
export const productResidual = {
  ...residual,
  score: ({ X, B, cols }, { product }) =>
    relativeError(multiplyVector(X, multiplyVector(B, ones(cols))), multiplyVector(product, ones(cols))),
};

/** @type {Quality} How far U diag(s) Vᵀ 1 is from X 1. */
export const svdResidual = {
  ...residual,
  score({ X, cols }, { u, s, vt }) {
    const scaled = multiplyVector(vt, ones(cols)).map((value, i) => s[i] * value);
    return relativeError(multiplyVector(X, ones(cols)), multiplyVector(u, scaled));
  },
};

/** @type {Quality} */
export const r2 = {
  ...heldOutScore,
  name: 'R²',
  score({ yTest }, { predicted }) {
    const baseline = new Float64Array(yTest.length).fill(sum(yTest) / yTest.length);
    return 1 - squaredDistance(yTest, predicted) / squaredDistance(yTest, baseline);
  },
};

/** @type {Quality} */
export const accuracy = {
  ...heldOutScore,
  name: 'accuracy',
  score: ({ yTest }, { predicted }) =>
    sum(yTest.map((label, row) => Number(label === predicted[row]))) / yTest.length,
};

/** X w + b on the training rows, for each row w of `coef`. */
const linearScores = ({ X, cols }, { coef, intercept }) =>
  Array.from(intercept, (offset, k) =>
    multiplyVector(X, coef.subarray(k * cols, (k + 1) * cols)).map((score) => score + offset),
  );

function logSumExp(values) {
  const largest = Math.max(...values);
  return largest + Math.log(sum(values.map((value) => Math.exp(value - largest))));
}

/** @returns {Quality} Mean cross-entropy plus ‖w‖² / (2 C m), for labels 0, 1, 2... */
export const logisticCost = (C) => ({
  ...cost,
  score(data, parameters) {
    const byClass = linearScores(data, parameters);
    // A two-class model scores the second class against zero for the first.
    if (byClass.length === 1) byClass.unshift(new Float64Array(data.rows));
    const losses = data.y.map(
      (label, row) => logSumExp(byClass.map((scores) => scores[row])) - byClass[label][row],
    );
    return (sum(losses) + squaredNorm(parameters.coef) / (2 * C)) / data.rows;
  },
});

/** @returns {Quality} Half the mean squared error plus alpha ‖w‖₁. */
export const lassoCost = (alpha) => ({
  ...cost,
  score(data, parameters) {
    const [fitted] = linearScores(data, parameters);
    return squaredDistance(data.y, fitted) / (2 * data.rows) + alpha * sum(parameters.coef.map(Math.abs));
  },
});
