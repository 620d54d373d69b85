// Least squares as a textbook writes it, to check the solvers against.
import { apply, eliminate, flip, inner, times } from '../linalg/naive.js';
import { randomRows } from '../support/index.js';

export const DIRECT_SOLVERS = ['auto', 'normal', 'qr', 'svd'];

export const thetaOf = (model) => [model.intercept, ...model.coef];

export function noisyPlane(rows, cols, seed = 0) {
  const table = randomRows(rows, cols + 1, seed);
  return {
    X: table.map((row) => row.slice(1)),
    y: table.map((row) => row.reduce((sum, value) => sum + value, 3)),
  };
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** θ, intercept first, from the normal equation of the centred columns. */
export function normalEquation(X, y, alpha = 0) {
  const means = flip(X).map(mean);
  const centred = X.map((row) => row.map((value, j) => value - means[j]));
  const gram = times(flip(centred), centred).map((row, i) => row.with(i, row[i] + alpha));
  const coef = eliminate(gram, apply(flip(centred), y));
  return [mean(y) - inner(means, coef), ...coef];
}

/** Every θ and J of batch gradient descent. */
export function descend(X, y, { learningRate, maxIter, alpha = 0, initial }) {
  const design = X.map((row) => [1, ...row]);
  const [thetas, costs] = [[], []];
  let theta = initial ?? design[0].map(() => 0);
  for (let step = 0; step <= maxIter; step++) {
    const errors = apply(design, theta).map((value, i) => value - y[i]);
    const slopes = theta.with(0, 0);
    thetas.push(theta);
    costs.push((inner(errors, errors) + alpha * inner(slopes, slopes)) / (2 * y.length));
    const gradient = apply(flip(design), errors).map((value, j) => (value + alpha * slopes[j]) / y.length);
    theta = theta.map((value, j) => value - learningRate * gradient[j]);
  }
  return { thetas, costs };
}
