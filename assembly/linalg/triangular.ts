// The unblocked parts of triangular solves and of the Cholesky and LU factorisations.
import { atF64, getF64, setF64 } from '../machine/memory';
import { axpy, clear, dot, scale } from '../machine/vector';

/**
 * Solves L X = B in place for columns [from, to) of B, with L lower triangular and n x n.
 * `unit` = 1 takes the diagonal as ones. An unknown whose pivot is zero is set to zero.
 */
export function substitute(
  from: i32,
  to: i32,
  l: usize,
  rowStep: i32,
  colStep: i32,
  n: i32,
  unit: i32,
  b: usize,
  step: i32,
): void {
  const width = to - from;
  if (width == 1 && (step == 1 || step == -1) && (colStep == step || rowStep == step)) {
    substituteVector(l, rowStep, colStep, n, unit, atF64(b, from), step);
    return;
  }
  for (let i = 0; i < n; i++) {
    const row = atF64(b, i * step + from);
    for (let k = 0; k < i; k++)
      axpy(-getF64(l, i * rowStep + k * colStep), atF64(b, k * step + from), row, width);
    if (unit == 1) continue;
    const pivot = getF64(l, i * (rowStep + colStep));
    for (let j = 0; j < width; j++) setF64(row, j, pivot == 0 ? 0 : getF64(row, j) / pivot);
  }
}

/** For one contiguous column, running forwards or backwards (`step` is ±1) like the rows or the columns of L. */
function substituteVector(
  l: usize,
  rowStep: i32,
  colStep: i32,
  n: i32,
  unit: i32,
  b: usize,
  step: i32,
): void {
  const byRows = colStep == step;
  for (let i = 0; i < n; i++) {
    const diagonal = atF64(l, i * (rowStep + colStep));
    const unknown = atF64(b, i * step);
    const before = step == 1 ? -i : 1;
    const known: f64 = byRows ? dot(atF64(diagonal, before), atF64(unknown, before), i) : 0;
    const pivot: f64 = unit == 1 ? 1 : getF64(diagonal, 0);
    const value: f64 = pivot == 0 ? 0 : (getF64(unknown, 0) - known) / pivot;
    setF64(unknown, 0, value);
    const after = step == 1 ? 1 : i + 1 - n;
    if (!byRows) axpy(-value, atF64(diagonal, after), atF64(unknown, after), n - i - 1);
  }
}

/**
 * Turns rows [from, to) of a symmetric n x n matrix, stored above its diagonal, into rows of R, where
 * A = Rᵀ R. A row whose pivot does not exceed its floor becomes zero: its column adds nothing new.
 */
export function choleskyRows(from: i32, to: i32, a: usize, n: i32, floors: usize): void {
  for (let k = from; k < to; k++) {
    const diagonal = atF64(a, k * n + k);
    const pivot = getF64(diagonal, 0);
    const usable = pivot > getF64(floors, k);
    clear(atF64(a, k * n), usable ? k : n);
    if (!usable) continue;
    scale(1 / Math.sqrt(pivot), diagonal, diagonal, n - k);
    setF64(diagonal, 0, Math.sqrt(pivot));
    for (let i = k + 1; i < to; i++)
      axpy(-getF64(diagonal, i - k), atF64(diagonal, i - k), atF64(a, i * n + i), n - i);
  }
}
