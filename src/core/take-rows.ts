import { CsrMatrix } from './csr-matrix.js';
import { Matrix } from './matrix.js';
import type { Rows } from './rows.js';

/** The chosen rows of a table, in that order, repeats allowed. A sparse table stays sparse. */
export function takeRows(table: Rows, chosen: ArrayLike<number>): Matrix | CsrMatrix {
  const { cols, sparse } = table;
  const rows = chosen.length;
  if (!sparse) {
    const taken = new Matrix(rows, cols);
    for (let i = 0; i < rows; i++) table.copy(chosen[i], chosen[i] + 1, taken.data, i * cols);
    return taken;
  }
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
