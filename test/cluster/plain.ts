// The algorithms as a textbook gives them.
import { randomRows, range } from '../support/index.js';

export const column = (values) => values.map((value) => [value]);
export const total = (values) => values.reduce((sum, value) => sum + value, 0);
export const squaredDistance = (a, b) => total(a.map((value, j) => (value - b[j]) ** 2));

export function nearest(row, centers) {
  const squares = centers.map((center) => squaredDistance(row, center));
  return squares.indexOf(Math.min(...squares));
}

/** Null if a cluster falls empty. */
export function lloyd(X, init, weights = X.map(() => 1), maxIter = 300) {
  let centers = init;
  let labels = X.map((row) => nearest(row, centers));
  for (let step = 0; step < maxIter; step++) {
    const shares = centers.map((_, c) => weights.map((weight, i) => (labels[i] === c ? weight : 0)));
    if (shares.some((share) => total(share) === 0)) return null;
    centers = shares.map((share) =>
      X[0].map((_, j) => total(X.map((row, i) => share[i] * row[j])) / total(share)),
    );
    const before = labels;
    labels = X.map((row) => nearest(row, centers));
    if (labels.every((label, i) => label === before[i])) break;
  }
  const inertia = total(X.map((row, i) => weights[i] * squaredDistance(row, centers[labels[i]])));
  return { centers, labels, inertia };
}

/** Row i lies near centre i % count. */
export function blobs(rows, cols, count, spread, seed = 0) {
  const centers = randomRows(count, cols, seed + 1);
  const X = randomRows(rows, cols, seed).map((row, i) =>
    row.map((value, j) => centers[i % count][j] + spread * value),
  );
  return { X, y: range(rows, (i) => i % count) };
}
