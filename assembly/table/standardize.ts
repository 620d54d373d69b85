// Centring and scaling the columns of a row-major table. `weights` has one value a row, or is 0 for
// equal weights. Deviations are taken from a row of the table, the origin, and not from a rounded
// mean, so that large offsets such as timestamps cost no precision and a constant column is exactly 0.
import { addDeviations, standardize } from '../machine/columns';
import { atF64, getF64 } from '../machine/memory';
import { clear, scale } from '../machine/vector';

export function weightOf(weights: usize, i: i32): f64 {
  return weights == 0 ? 1 : getF64(weights, i);
}

/** `sums` gathers the weighted mean of x − origin (cols values), then that of |x − origin|. */
export function meanDeviations(
  from: i32,
  to: i32,
  sums: usize,
  table: usize,
  cols: i32,
  weights: usize,
  total: f64,
  origin: usize,
): void {
  for (let i = from; i < to; i++) {
    const share = weightOf(weights, i) / total;
    if (share > 0) addDeviations(atF64(table, i * cols), cols, share, origin, sums, atF64(sums, cols));
  }
}

/**
 * Rewrites each row as (x − origin − offset) factor, times √weight if `weighRows` is 1, and gathers the
 * columns' weighted sums of squares.
 * `mapping` holds the origins, the offsets and the factors, cols values each.
 */
export function standardizeRows(
  from: i32,
  to: i32,
  squares: usize,
  table: usize,
  cols: i32,
  weights: usize,
  mapping: usize,
  weighRows: i32,
): void {
  for (let i = from; i < to; i++) {
    const row = atF64(table, i * cols);
    const weight = weightOf(weights, i);
    if (weight == 0) {
      clear(row, cols);
      continue;
    }
    standardize(
      row,
      cols,
      Math.sqrt(weight),
      mapping,
      atF64(mapping, cols),
      atF64(mapping, 2 * cols),
      squares,
    );
    if (weighRows == 0 && weight != 1) scale(1 / Math.sqrt(weight), row, row, cols);
  }
}
