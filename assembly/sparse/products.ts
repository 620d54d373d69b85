// Products with a table in compressed sparse rows.
import { atF64, atI32, getF64, getI32, setF64 } from '../machine/memory';
import { axpy, clear } from '../machine/vector';
import { addressIn } from '../words';
import { addRow, rowDot } from './rows';

/** The words that describe a sparse table: the addresses of its three arrays. */
export enum Sparse {
  data,
  indices,
  indptr,
}

/** The product of one row with w. */
export function sparseDot(table: usize, row: i32, w: usize): f64 {
  const start = getI32(addressIn(table, Sparse.indptr), row);
  const n = getI32(addressIn(table, Sparse.indptr), row + 1) - start;
  return rowDot(
    atF64(addressIn(table, Sparse.data), start),
    atI32(addressIn(table, Sparse.indices), start),
    n,
    w,
  );
}

/** target += factor times one row. */
export function addSparseRow(factor: f64, table: usize, row: i32, target: usize): void {
  const start = getI32(addressIn(table, Sparse.indptr), row);
  const n = getI32(addressIn(table, Sparse.indptr), row + 1) - start;
  addRow(
    factor,
    atF64(addressIn(table, Sparse.data), start),
    atI32(addressIn(table, Sparse.indices), start),
    n,
    target,
  );
}

/** Rows [from, to) of out = X W. W has a row of `width` values for each column of X. */
export function sparseScores(from: i32, to: i32, table: usize, w: usize, width: i32, out: usize): void {
  const data = addressIn(table, Sparse.data);
  const indices = addressIn(table, Sparse.indices);
  const indptr = addressIn(table, Sparse.indptr);
  for (let i = from; i < to; i++) {
    const scores = atF64(out, i * width);
    if (width == 1) {
      setF64(scores, 0, sparseDot(table, i, w));
    } else {
      clear(scores, width);
      for (let k = getI32(indptr, i), end = getI32(indptr, i + 1); k < end; k++)
        axpy(getF64(data, k), atF64(w, getI32(indices, k) * width), scores, width);
    }
  }
}
