// A table of hashed features may have far more columns than stored values. The weights of its empty columns
// stay 0, so a fit leaves them out, and no epoch costs more than the stored values do.
import { newFloats } from '../../core/floats.js';
import { Matrix } from '../../core/matrix.js';
import { readRows, type Rows } from '../../core/rows.js';
import type { SparseParts } from '../../core/sparse.js';
import { LINEAR_TRAITS } from '../scores.js';
import type { Descended } from './state.js';

export interface Narrowed {
  X: Rows;
  /** The state for the whole table, from that for `X`. */
  widen(state: Descended): Descended;
}

export function withoutEmptyColumns(sparse: SparseParts): Narrowed {
  const { rows, cols, data, indptr } = sparse;
  const used = sparse.indices
    .slice()
    .sort()
    .filter((col, k, all) => k === 0 || col !== all[k - 1]);
  const places = newFloats(cols);
  used.forEach((col, place) => (places[col] = place));
  const indices = sparse.indices.map((col) => places[col]);

  /** `extra` columns at the end belong to no feature, and stay at the end. */
  function spread(narrow: Matrix, extra: number): Matrix {
    const wide = new Matrix(narrow.rows, cols + extra);
    for (let k = 0; k < narrow.rows; k++) {
      const row = narrow.row(k);
      used.forEach((col, place) => (wide.data[k * wide.cols + col] = row[place]));
      wide.data.set(row.subarray(used.length), k * wide.cols + cols);
    }
    return wide;
  }

  return {
    X: readRows('X', { rows, cols: used.length, data, indices, indptr }, LINEAR_TRAITS),
    widen: (state) => ({
      ...state,
      coef: spread(state.coef, 0),
      shrinkage: state.shrinkage && spread(state.shrinkage, 1),
      latest: state.latest && spread(state.latest, 1),
    }),
  };
}
