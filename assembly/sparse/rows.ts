// Rows of a table that may be dense or sparse. A row is n `values` in the columns listed at `columns`.
// In a dense table `columns`, `indices` and `indptr` are 0.
import { addF64, atF64, atI32, getF64, getI32, setF64 } from '../machine/memory';
import { axpy, dot } from '../machine/vector';

export function rowStart(indptr: usize, cols: i32, row: i32): i32 {
  return indptr == 0 ? row * cols : getI32(indptr, row);
}

export function columnsFrom(indices: usize, start: i32): usize {
  return indices == 0 ? 0 : atI32(indices, start);
}

export function rowDot(values: usize, columns: usize, n: i32, weights: usize): f64 {
  if (columns == 0) return dot(weights, values, n);
  let sum: f64 = 0;
  for (let k = 0; k < n; k++) sum += getF64(values, k) * getF64(weights, getI32(columns, k));
  return sum;
}

export function addRow(factor: f64, values: usize, columns: usize, n: i32, target: usize): void {
  if (columns == 0) axpy(factor, values, target, n);
  else for (let k = 0; k < n; k++) addF64(target, getI32(columns, k), factor * getF64(values, k));
}

export function squaredLengths(from: i32, to: i32, data: usize, indptr: usize, cols: i32, out: usize): void {
  for (let row = from; row < to; row++) {
    const start = rowStart(indptr, cols, row);
    setF64(out, row, dot(atF64(data, start), atF64(data, start), rowStart(indptr, cols, row + 1) - start));
  }
}
