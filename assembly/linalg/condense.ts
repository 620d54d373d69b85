// Householder reduction of an n x n matrix to two or three diagonals (Golub and Van Loan, 5.4 and 8.3).
//
// `band` holds the diagonal (n values), then the diagonal above it (n), then n values of scratch.
// Step k writes its reflectors into row k of n x n matrices that start as zeros.
import { addF64, atF64, getF64, setF64 } from '../machine/memory';
import { combineRows } from '../machine/rows';
import { axpy, clear, dot, scale } from '../machine/vector';
import { makeReflector, reflect } from './householder';

/** Step k of A = U B Vᵀ, with B upper bidiagonal. */
export function bidiagonalizeStep(k: i32, a: usize, n: i32, band: usize, left: usize, right: usize): void {
  const rest = n - k - 1;
  const u = atF64(left, k * n + k);
  for (let i = 0; i <= rest; i++) setF64(u, i, getF64(a, (k + i) * n + k));
  setF64(band, k, makeReflector(u, rest + 1));
  if (rest == 0) return;

  const corner = atF64(a, k * n + k + 1);
  const projection = atF64(band, 2 * n);
  clear(projection, rest);
  combineRows(corner, n, rest + 1, rest, u, projection);

  const v = atF64(right, k * n + k + 1);
  scale(1, corner, v, rest);
  axpy(-getF64(u, 0), projection, v, rest);
  setF64(band, n + k, makeReflector(v, rest));

  for (let i = 1; i <= rest; i++) {
    const row = atF64(corner, i * n);
    axpy(-getF64(u, i), projection, row, rest);
    reflect(v, row, rest);
  }
}

/** Step k of A = Q T Qᵀ, with T tridiagonal. Only the upper triangle of A is used. */
export function tridiagonalizeStep(k: i32, a: usize, n: i32, band: usize, reflectors: usize): void {
  const rest = n - k - 1;
  setF64(band, k, getF64(a, k * n + k));
  if (rest == 0) return;

  const v = atF64(reflectors, k * n + k + 1);
  scale(1, atF64(a, k * n + k + 1), v, rest);
  setF64(band, n + k, makeReflector(v, rest));

  // H A H = A − v qᵀ − q vᵀ, where q = A v − (vᵀ A v / 2) v.
  const corner = atF64(a, (k + 1) * (n + 1));
  const q = atF64(band, 2 * n);
  clear(q, rest);
  for (let i = 0; i < rest; i++) {
    const row = atF64(corner, i * (n + 1));
    addF64(q, i, dot(row, atF64(v, i), rest - i));
    axpy(getF64(v, i), atF64(row, 1), atF64(q, i + 1), rest - i - 1);
  }
  axpy(-dot(v, q, rest) / 2, v, q, rest);
  for (let i = 0; i < rest; i++) {
    const row = atF64(corner, i * (n + 1));
    axpy(-getF64(v, i), atF64(q, i), row, rest - i);
    axpy(-getF64(q, i), atF64(v, i), row, rest - i);
  }
}
