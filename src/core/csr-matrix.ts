import { isRecord } from './describe.js';
import { toFiniteFloats } from './floats.js';
import { Matrix } from './matrix.js';
import { readAnyRows, type MatrixLike } from './rows.js';
import { checkSparse, copySparse, type SparseParts } from './sparse.js';

export interface CsrParts {
  rows: number;
  cols: number;
  /** The stored values, row after row. */
  data: ArrayLike<number>;
  /** The column of each. */
  indices: ArrayLike<number>;
  /** Where each row starts in `data`, and last the length of `data`. */
  indptr: ArrayLike<number>;
}

/**
 * A sparse matrix in compressed rows, laid out like SciPy's `csr_matrix`. The estimators that take one never
 * make it dense. A column named twice in a row holds the sum of its values.
 *
 * @example
 * new CsrMatrix({ rows: 2, cols: 3, data: [5, 7], indices: [2, 0], indptr: [0, 1, 2] }).toDense(); // 0 0 5; 7 0 0
 */
export class CsrMatrix implements SparseParts {
  readonly rows: number;
  readonly cols: number;
  readonly data: Float64Array;
  readonly indices: Int32Array;
  readonly indptr: Int32Array;

  constructor(parts: CsrParts) {
    const checked = checkSparse('A CsrMatrix', isRecord(parts) ? parts : {});
    this.rows = checked.rows;
    this.cols = checked.cols;
    this.data = checked.data;
    this.indices = checked.indices;
    this.indptr = checked.indptr;
  }

  /** The entries of a table that are not zero. */
  static from(table: MatrixLike): CsrMatrix {
    const source = readAnyRows('The table', table);
    const { rows, cols, sparse } = source;
    if (sparse) return new CsrMatrix(copySparse(sparse));
    const values = toFiniteFloats(source);
    const data = values.filter((value) => value !== 0);
    const indices = new Int32Array(data.length);
    const indptr = new Int32Array(rows + 1);
    for (let i = 0, stored = 0; i < rows; indptr[++i] = stored) {
      for (let j = 0; j < cols; j++) if (values[i * cols + j] !== 0) indices[stored++] = j;
    }
    return new CsrMatrix({ rows, cols, data, indices, indptr });
  }

  toDense(): Matrix {
    return Matrix.from(this);
  }

  /** A form that survives `JSON.stringify` and is accepted wherever a CsrMatrix is. */
  toJSON(): CsrParts {
    const { rows, cols, data, indices, indptr } = this;
    return { rows, cols, data: Array.from(data), indices: Array.from(indices), indptr: Array.from(indptr) };
  }
}
