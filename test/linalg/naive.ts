// Textbook matrix arithmetic on lists of rows, to check the library against.
import { randomRows, range } from '../support/index.js';

export const build = (rows, cols, entry) => range(rows, (i) => range(cols, (j) => entry(i, j)));
export const eye = (n) => build(n, n, (i, j) => Number(i === j));
export const flip = (A) => build(A[0].length, A.length, (i, j) => A[j][i]);
export const inner = (a, b) => a.reduce((sum, value, k) => sum + value * b[k], 0);
export const apply = (A, x) => A.map((row) => inner(row, x));
export const scaleColumns = (A, factors) => A.map((row) => row.map((value, j) => value * factors[j]));

export function times(A, B) {
  const columns = flip(B);
  return A.map((row) => apply(columns, row));
}

export const ofRank = (rows, cols, rank, seed = 0) =>
  times(randomRows(rows, rank, seed), randomRows(rank, cols, seed + 1));

/** Gauss-Jordan elimination, for a well-conditioned positive definite A. */
export function eliminate(A, b) {
  let rows = A.map((row, i) => [...row, b[i]]);
  for (let k = 0; k < A.length; k++) {
    const pivot = rows[k].map((value) => value / rows[k][k]);
    rows = rows.map((row, i) => (i === k ? pivot : row.map((value, j) => value - row[k] * pivot[j])));
  }
  return rows.map((row) => row.at(-1));
}
