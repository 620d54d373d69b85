import { checkValues, newFloats } from './floats.js';
import type { Rows } from './rows.js';
import type { Work } from '../runtime/work.js';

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
