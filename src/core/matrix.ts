import { InputError } from '../runtime/errors.js';
import { describe } from './describe.js';
import { firstNonFinite, newFloats, toFloats } from './floats.js';
import { formatMatrix } from './format-matrix.js';
import { readAnyRows, type MatrixLike } from './rows.js';
import { rule, type Rule } from './rules.js';

function checkSize(name: string, size: number): void {
  if (Number.isSafeInteger(size) && size >= 0) return;
  const hint =
    typeof size === 'object' ? ' To make a Matrix from a list of rows, use Matrix.from(rows).' : '';
  throw new InputError(
    `Matrix: ${name} must be a whole number, 0 or more, and got ${describe(size)}.${hint}`,
  );
}

function checkIndex(name: string, index: number, size: number): void {
  if (Number.isInteger(index) && index >= 0 && index < size) return;
  throw new InputError(
    `There is no ${name} ${describe(index)} in a Matrix with ${size} of them, counted from 0.`,
  );
}

/**
 * A dense matrix of numbers, stored row by row. It is the fastest form of input, and the form of
 * every table that the library returns.
 *
 * @example
 * const matrix = Matrix.from([[1, 2], [3, 4]]);
 * matrix.get(1, 0); // 3
 */
export class Matrix {
  readonly rows: number;
  readonly cols: number;
  /** Entry (i, j) is `data[i * cols + j]`. */
  readonly data: Float64Array;

  /** Zeros, or the row-major `data`. A Float64Array is used as it is; any other list is copied. */
  constructor(rows: number, cols: number, data?: ArrayLike<number>) {
    checkSize('rows', rows);
    checkSize('cols', cols);
    this.rows = rows;
    this.cols = cols;
    if (data === undefined) this.data = newFloats(rows * cols);
    else if (data instanceof Float64Array && data.length === rows * cols) this.data = data;
    else this.data = toFloats(readAnyRows('The Matrix', { rows, cols, data }));
  }

  /** A copy of any table of numbers. `null` becomes NaN. */
  static from(table: MatrixLike): Matrix {
    const source = readAnyRows('The table', table);
    return new Matrix(source.rows, source.cols, toFloats(source));
  }

  static identity(size: number): Matrix {
    const identity = new Matrix(size, size);
    for (let i = 0; i < size; i++) identity.data[i * size + i] = 1;
    return identity;
  }

  get(row: number, col: number): number {
    return this.data[this.#index(row, col)];
  }

  set(row: number, col: number, value: number): this {
    if (typeof value !== 'number')
      throw new InputError(`A Matrix holds numbers, and got ${describe(value)}.`);
    this.data[this.#index(row, col)] = value;
    return this;
  }

  /** A copy of one row. */
  row(row: number): Float64Array {
    checkIndex('row', row, this.rows);
    return this.data.slice(row * this.cols, (row + 1) * this.cols);
  }

  /** A copy of one column. */
  column(col: number): Float64Array {
    checkIndex('column', col, this.cols);
    const values = new Float64Array(this.rows);
    for (let i = 0; i < this.rows; i++) values[i] = this.data[i * this.cols + col];
    return values;
  }

  /** A copy of each row in turn, so that `const [first] = model.predictProba(X)` works. */
  *[Symbol.iterator](): Generator<Float64Array> {
    for (let i = 0; i < this.rows; i++) yield this.row(i);
  }

  toArray(): number[][] {
    const { rows, cols, data } = this;
    return Array.from({ length: rows }, (_, i) => {
      const row: number[] = [];
      for (let j = 0; j < cols; j++) row.push(data[i * cols + j]);
      return row;
    });
  }

  /** A form that survives `JSON.stringify` and is accepted wherever a Matrix is. */
  toJSON(): { rows: number; cols: number; data: number[] } {
    return { rows: this.rows, cols: this.cols, data: Array.from(this.data) };
  }

  toString(): string {
    return formatMatrix(this);
  }

  /** @internal How Node, Deno and Bun print it. */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return formatMatrix(this);
  }

  #index(row: number, col: number): number {
    checkIndex('row', row, this.rows);
    checkIndex('column', col, this.cols);
    return row * this.cols + col;
  }
}

/** @internal The rule for a saved Matrix of finite numbers. */
export function matrixOf(rows: number, cols: number): Rule<Matrix> {
  return rule(
    `a ${rows} x ${cols} Matrix of finite numbers`,
    (value) =>
      value instanceof Matrix && value.rows === rows && value.cols === cols && firstNonFinite(value.data) < 0,
  );
}
