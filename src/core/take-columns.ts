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
    const [source, target, step] = [table.data, taken.data, table.cols];
    for (let i = 0, at = 0; i < rows; i++)
      for (let j = 0; j < cols; j++) target[at++] = source[i * step + chosen[j]];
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
