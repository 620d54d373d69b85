import { CsrMatrix } from './csr-matrix.js';
import { Matrix } from './matrix.js';
import type { Table } from './member-input.js';

/** The chosen columns, which ascend and may repeat; null chooses all. A sparse table stays sparse. */
export function takeColumns(table: Table, chosen: Int32Array | null): Table {
  if (chosen === null) return table;
  const { rows } = table;
  const cols = chosen.length;
  if (table instanceof Matrix) {
    const taken = new Matrix(rows, cols);
    copyColumns(table.data, table.cols, chosen, taken.data, 0);
    return taken;
  }
  const firstCopy = new Int32Array(table.cols).fill(cols);
  for (let j = cols - 1; j >= 0; j--) firstCopy[chosen[j]] = j;
  const data: number[] = [];
  const indices: number[] = [];
  const indptr = [0];
  for (let i = 0; i < rows; i++) {
    for (let at = table.indptr[i]; at < table.indptr[i + 1]; at++) {
      for (let j = firstCopy[table.indices[at]]; j < cols && chosen[j] === table.indices[at]; j++) {
        data.push(table.data[at]);
        indices.push(j);
      }
    }
    indptr.push(data.length);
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
