import { CsrMatrix } from './csr-matrix.js';
import { Matrix } from './matrix.js';
import type { Table } from './member-input.js';
import type { SparseParts } from './sparse.js';

/** The chosen columns, which ascend and may repeat; null chooses all. A sparse table stays sparse. */
export function takeColumns(table: Table, chosen: Int32Array | null): Table {
  if (chosen === null) return table;
  if (!(table instanceof Matrix)) return takeSparseColumns(table, chosen);
  const taken = new Matrix(table.rows, chosen.length);
  copyColumns(table.data, table.cols, chosen, taken.data, 0);
  return taken;
}

export function takeSparseColumns(table: SparseParts, chosen: Int32Array): CsrMatrix {
  const { rows, indices: columns } = table;
  const cols = chosen.length;
  const firstCopy = new Int32Array(table.cols).fill(cols);
  for (let j = cols - 1; j >= 0; j--) firstCopy[chosen[j]] = j;
  const data: number[] = [];
  const indices: number[] = [];
  const indptr = new Int32Array(rows + 1);
  for (let i = 0; i < rows; i++) {
    for (let at = table.indptr[i], end = table.indptr[i + 1]; at < end; at++) {
      for (let j = firstCopy[columns[at]]; j < cols && chosen[j] === columns[at]; j++) {
        data.push(table.data[at]);
        indices.push(j);
      }
    }
    indptr[i + 1] = data.length;
  }
  return new CsrMatrix({ rows, cols, data, indices, indptr });
}

/** Writes the chosen columns of `source`, whose rows are `width` long, to `target` from `at` on. */
export function copyColumns(
  source: Float64Array,
  width: number,
  chosen: Int32Array,
  target: Float64Array,
  at: number,
): void {
  for (let row = 0; row < source.length; row += width)
    for (let j = 0; j < chosen.length; j++) target[at++] = source[row + chosen[j]];
}
