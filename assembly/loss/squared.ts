// Squared error and its gradient in one pass. With the table T = [X y] and v = (θ, −1), the residuals
// are r = T v and the gradient of ½ rᵀr is Tᵀ r.
import { lesser } from '../machine/integer';
import { addF64, atF64 } from '../machine/memory';
import { combineRows, dotRows } from '../machine/rows';
import { dot } from '../machine/vector';

/** Rows whose residuals are held at once: they are still in cache when the gradient needs them. */
export const RESIDUAL_ROWS = 8;

/** `sums` holds Tᵀ r (cols values), then rᵀr, then RESIDUAL_ROWS values of scratch. */
export function squaredError(from: i32, to: i32, sums: usize, table: usize, cols: i32, v: usize): void {
  const residuals = atF64(sums, cols + 1);
  for (let i = from; i < to; i += RESIDUAL_ROWS) {
    const rows = lesser(RESIDUAL_ROWS, to - i);
    dotRows(atF64(table, i * cols), cols, rows, cols, v, residuals);
    combineRows(atF64(table, i * cols), cols, rows, cols, residuals, sums);
    addF64(sums, cols, dot(residuals, residuals, rows));
  }
}
