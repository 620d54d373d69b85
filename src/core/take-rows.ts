import { CsrMatrix } from './csr-matrix.js';
import { toFloats } from './floats.js';
import { Matrix } from './matrix.js';
import type { Rows } from './rows.js';

/** The chosen rows of a table, in that order, repeats allowed. A sparse table stays sparse. */
export function takeRows(table: Rows, chosen: ArrayLike<number>): Matrix | CsrMatrix {
  const { cols, sparse } = table;
  const rows = chosen.length;
  if (!sparse) return new Matrix(rows, cols, toFloats(pickedRows(table, chosen)));
  const indptr = new Int32Array(rows + 1);
  for (let i = 0; i < rows; i++)
    indptr[i + 1] = indptr[i] + sparse.indptr[chosen[i] + 1] - sparse.indptr[chosen[i]];
  const data = new Float64Array(indptr[rows]);
  const indices = new Int32Array(indptr[rows]);
  for (let i = 0; i < rows; i++) {
    for (let from = sparse.indptr[chosen[i]], to = indptr[i]; to < indptr[i + 1]; from++, to++) {
      data[to] = sparse.data[from];
      indices[to] = sparse.indices[from];
    }
  }
  return new CsrMatrix({ rows, cols, data, indices, indptr });
}

/** The chosen rows, dense and not yet copied. Consecutive ones are copied together. */
export function pickedRows(table: Rows, chosen: ArrayLike<number>): Rows {
  const { cols, allowsMissing } = table;
  return {
    rows: chosen.length,
    cols,
    allowsMissing,
    copy(from, to, out, at): void {
      for (let i = from, end = from; i < to; i = end) {
        while (end < to && chosen[end] === chosen[i] + end - i) end++;
        table.copy(chosen[i], chosen[i] + end - i, out, at + (i - from) * cols);
      }
    },
    refuse: (row, col) => table.refuse(chosen[row], col),
  };
}
