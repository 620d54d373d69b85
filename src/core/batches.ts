import { checkValues, newFloats } from './floats.js';
import { Matrix } from './matrix.js';
import type { Rows } from './rows.js';
import type { Work } from '../runtime/work.js';
import { batchRows } from './transfer.js';

/** Shows `visit` the checked values of `height` rows at a time, and the number of the first of those rows. */
export function* inBatches(
  X: Rows,
  height: number,
  visit: (values: Float64Array, from: number) => void,
): Work {
  const { rows, cols } = X;
  const buffer = newFloats(Math.min(height, rows) * cols);
  for (let from = 0; from < rows; from += height) {
    if (from > 0) yield;
    const to = Math.min(rows, from + height);
    const values = (to - from) * cols === buffer.length ? buffer : buffer.subarray(0, (to - from) * cols);
    X.copy(from, to, values, 0);
    checkValues(X, values, from);
    visit(values, from);
  }
}

/** A dense copy of X, checked a batch at a time. */
export function* toMatrix(X: Rows): Work<Matrix> {
  const { rows, cols } = X;
  const table = new Matrix(rows, cols);
  for (let from = 0, height = batchRows(X); from < rows; from += height) {
    if (from > 0) yield;
    const to = Math.min(rows, from + height);
    X.copy(from, to, table.data, from * cols);
    checkValues(X, table.data.subarray(from * cols, to * cols), from);
  }
  return table;
}
