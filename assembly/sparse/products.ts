// Products with a table in compressed sparse rows.
import { atF64, getF64, getI32, setF64 } from '../machine/memory';
import { axpy, clear } from '../machine/vector';

/** The fields of the record that describes a sparse table: the addresses of its three arrays. */
export enum Sparse {
  data,
  indices,
  indptr,
}

/** Rows [from, to) of out = X W. W has a row of `width` values for each column of X. */
export function sparseScores(from: i32, to: i32, table: usize, w: usize, width: i32, out: usize): void {
  const data = <usize>getF64(table, Sparse.data);
  const indices = <usize>getF64(table, Sparse.indices);
  const indptr = <usize>getF64(table, Sparse.indptr);
  for (let i = from; i < to; i++) {
    const scores = atF64(out, i * width);
    const end = getI32(indptr, i + 1);
    if (width == 1) {
      let sum: f64 = 0;
      for (let k = getI32(indptr, i); k < end; k++) sum += getF64(data, k) * getF64(w, getI32(indices, k));
      setF64(scores, 0, sum);
    } else {
      clear(scores, width);
      for (let k = getI32(indptr, i); k < end; k++)
        axpy(getF64(data, k), atF64(w, getI32(indices, k) * width), scores, width);
    }
  }
}
