// Kernels and optimality conditions as a textbook states them, and a table that scikit-learn has been run on.
import { expect } from 'vitest';
import { range } from '../support/index.js';

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const dot = (a, b) => sum(a.map((value, j) => value * b[j]));

export function plainKernel({ kernel = 'rbf', gamma, degree = 3, coef0 = 0 }) {
  return {
    linear: dot,
    poly: (a, b) => (gamma * dot(a, b) + coef0) ** degree,
    rbf: (a, b) => Math.exp(-gamma * sum(a.map((value, j) => (value - b[j]) ** 2))),
    sigmoid: (a, b) => Math.tanh(gamma * dot(a, b) + coef0),
  }[kernel];
}

export const gram = (kernel, A, B) => A.map((a) => B.map((b) => kernel(a, b)));

/** The signed multiplier of each of `rows` rows, in a model with one machine. */
export function multipliers(model, rows) {
  const beta = range(rows, () => 0);
  const weights = model.dualCoef.data ?? model.dualCoef;
  model.support.forEach((row, k) => (beta[row] = weights[k]));
  return beta;
}

/** The Karush-Kuhn-Tucker conditions: the multipliers balance, keep their bounds, and none gains by moving. */
export function expectOptimal({ beta, residuals, lower, upper, epsilon = 0 }, slack) {
  expect(Math.abs(sum(beta))).toBeLessThanOrEqual(1e-9 * sum(beta.map(Math.abs)));
  const faults = beta.filter(
    (value, i) =>
      !(value >= lower[i] && value <= upper[i]) ||
      (value < upper[i] && !(residuals[i] - (value < 0 ? -epsilon : epsilon) <= slack)) ||
      (value > lower[i] && !(residuals[i] - (value > 0 ? epsilon : -epsilon) >= -slack)),
  );
  expect(faults).toEqual([]);
}

const X = range(60, (i) => [Math.sin(i), Math.cos(1.7 * i), ((i * 7) % 11) / 5 - 1]);
const numbers = X.map(([a, b, c], i) => a + b * c + 0.3 * Math.sin(5.3 * i));

export const ripples = {
  X,
  numbers,
  two: numbers.map((value) => Number(value > 0)),
  three: numbers.map((value) => Number(value > -0.4) + Number(value > 0.4)),
  queries: [
    [0.2, -0.5, 0.7],
    [-1, 0.3, 0],
  ],
};
