// Every accepted form of a table of numbers, behind one interface. The shape is checked at once; the
// values are checked as they are copied, so that they are read only once.
import { InputError } from '../runtime/errors.js';
import { counted, describe, isList, isRecord } from './describe.js';
import { badEntry, placeIn, RecordsGiven } from './entries.js';
import { checkSparse, scatterRows, type SparseParts } from './sparse.js';

/**
 * A table of numbers: a list of rows (arrays or typed arrays), a `Matrix`, or row-major `{ rows, cols, data }`.
 * The estimators that say so also take a `CsrMatrix`.
 */
export type MatrixLike =
  | readonly ArrayLike<number | null>[]
  | { readonly rows: number; readonly cols: number; readonly data: ArrayLike<number> };

export interface Rows {
  readonly rows: number;
  readonly cols: number;
  /** Whether NaN and null stand for a missing value, rather than being refused. */
  readonly allowsMissing?: boolean;
  /** The entries of a sparse table, already checked. Code that accepts one works from these, and never copies it whole. */
  readonly sparse?: SparseParts;
  /** The caller's own list of values, row by row and unchecked, where the table came as one. */
  readonly data?: ArrayLike<unknown>;
  /** Copies rows [from, to) into `out`, starting at index `at`. `null` becomes NaN. */
  copy(from: number, to: number, out: Float64Array, at: number): void;
  /** The error for an entry that turned out to be missing or infinite. */
  refuse(row: number, col: number): InputError;
}

/** What a reader takes besides dense, finite numbers. */
export interface Accepts {
  readonly missing?: boolean;
  readonly sparse?: boolean;
}

type NumberArray = Float64Array;

/** Any typed array of numbers; they all share the methods used here. */
function isNumberArray(value: unknown): value is NumberArray {
  return ArrayBuffer.isView(value) && typeof (value as NumberArray)[0] === 'number';
}

/** Returns the index of the first entry that is neither a number nor null, or -1. */
function copyNumbers(
  list: ArrayLike<unknown>,
  from: number,
  to: number,
  out: Float64Array,
  at: number,
): number {
  for (let i = from; i < to; i++) {
    const value = list[i];
    if (typeof value === 'number') out[at++] = value;
    else if (value === null) out[at++] = NaN;
    else return i;
  }
  return -1;
}

class NestedRows implements Rows {
  allowsMissing = false;
  readonly rows: number;

  constructor(
    private readonly name: string,
    private readonly list: ArrayLike<unknown>,
    readonly cols: number,
  ) {
    this.rows = list.length;
  }

  copy(from: number, to: number, out: Float64Array, at: number): void {
    const { list, cols } = this;
    for (let i = from; i < to; i++, at += cols) {
      const row = list[i];
      if (Array.isArray(row) && row.length === cols) {
        const bad = copyNumbers(row, 0, cols, out, at);
        if (bad >= 0) throw this.refuse(i, bad);
      } else if (isNumberArray(row) && row.length === cols) {
        out.set(row, at);
      } else {
        throw this.#badRow(i);
      }
    }
  }

  refuse(row: number, col: number): InputError {
    return badEntry(placeIn(this.name, row, col), (this.list[row] as ArrayLike<unknown>)[col]);
  }

  #badRow(i: number): InputError {
    const row = this.list[i];
    if (isList(row) && row.length === this.cols) return this.refuse(i, 0);
    const expected = `row 0 has ${counted(this.cols, 'value')}`;
    return new InputError(
      `${this.name} at row ${i} is ${describe(row)}, but ${expected}. Every row needs the same length.`,
    );
  }
}

/** Up to this many values, a loop costs less than making a subarray. */
const FEW_VALUES = 48;

class FlatRows implements Rows {
  allowsMissing = false;

  constructor(
    private readonly place: (row: number, col: number) => string,
    readonly data: ArrayLike<unknown>,
    readonly rows: number,
    readonly cols: number,
  ) {}

  copy(from: number, to: number, out: Float64Array, at: number): void {
    const { data, cols } = this;
    if (data instanceof Float64Array && (to - from) * cols <= FEW_VALUES) {
      for (let i = from * cols, end = to * cols; i < end; i++) out[at++] = data[i];
      return;
    }
    if (isNumberArray(data)) {
      out.set(to - from === this.rows ? data : data.subarray(from * cols, to * cols), at);
      return;
    }
    const bad = copyNumbers(data, from * cols, to * cols, out, at);
    if (bad >= 0) throw this.refuse(Math.floor(bad / cols), bad % cols);
  }

  refuse(row: number, col: number): InputError {
    return badEntry(this.place(row, col), this.data[row * this.cols + col]);
  }
}

function sparseRows(name: string, input: Record<string, unknown>): Rows {
  const sparse = checkSparse(name, input);
  return {
    rows: sparse.rows,
    cols: sparse.cols,
    sparse,
    copy(from, to, out, at): void {
      scatterRows(sparse, from, to, out, at);
    },
    refuse: (row, col) => badEntry(placeIn(name, row, col), NaN),
  };
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function nestedRows(name: string, list: ArrayLike<unknown>): Rows {
  const first = list[0];
  if (isList(first) || list.length === 0) return new NestedRows(name, list, isList(first) ? first.length : 0);
  if (typeof first === 'number') {
    throw new InputError(
      `${name} is a flat list of numbers, where a list of rows is needed. ` +
        `For one column pass Array.from(${name}, (value) => [value]); for one row pass [${name}].`,
    );
  }
  if (name === 'X' && isRecord(first) && !(first instanceof Date)) throw new RecordsGiven('model');
  let cure = isRecord(first) ? ' Use a TableVectorizer, or pick the numeric fields of each record.' : '';
  if (name === 'X' && typeof first === 'string')
    cure = ' For text, put a TfidfVectorizer first in a Pipeline.';
  throw new InputError(`${name} at row 0 is ${describe(first)}, where a list of numbers is needed.${cure}`);
}

/** Checks the shape of a table, which may be empty. `name` is how messages refer to it. */
export function readAnyRows(name: string, input: unknown): Rows {
  if (isList(input)) return nestedRows(name, input);
  if (isRecord(input) && 'indptr' in input) return sparseRows(name, input);
  if (!isRecord(input) || !isCount(input.rows) || !isCount(input.cols) || !isList(input.data)) {
    throw new InputError(
      `${name} must be a list of rows, a Matrix or { rows, cols, data }, and got ${describe(input)}.`,
    );
  }
  const { rows, cols, data } = input;
  if (data.length !== rows * cols) {
    throw new InputError(
      `${name} is ${rows} x ${cols}, so its data needs ${counted(rows * cols, 'value')}, but has ${data.length}.`,
    );
  }
  return new FlatRows((row, col) => placeIn(name, row, col), data, rows, cols);
}

/** As `readAnyRows`, for a table that must hold something. */
export function readRows(name: string, input: unknown, accepts?: Accepts): Rows {
  const table = readAnyRows(name, input);
  if (table.sparse && !accepts?.sparse) {
    throw new InputError(
      `${name} is a CsrMatrix, where a dense table is needed. If it fits in memory, pass ${name}.toDense().`,
    );
  }
  if (accepts?.missing) (table as { allowsMissing: boolean }).allowsMissing = true;
  if (table.rows > 0 && table.cols > 0) return table;
  throw new InputError(
    `${name} is empty (${table.rows} x ${table.cols}). It needs at least one row and one column.`,
  );
}

/** Checks that `input` is a flat list with an entry for each of the `rows` rows of `owner`. */
export function readList(
  name: string,
  input: unknown,
  match?: { owner: string; rows: number },
): ArrayLike<unknown> {
  if (!isList(input))
    throw new InputError(`${name} must be a list with one value for each row, and got ${describe(input)}.`);
  if (match && input.length !== match.rows) {
    const sizes = `${match.owner} has ${counted(match.rows, 'row')}, but ${name} has ${counted(input.length, 'value')}`;
    throw new InputError(`${sizes}. They must match.`);
  }
  if (input.length === 0) throw new InputError(`${name} is empty. It needs at least one value.`);
  if (isList(input[0])) {
    throw new InputError(
      `${name} is a list of rows, where a flat list is needed. For a single column pass ${name}.map(([value]) => value).`,
    );
  }
  return input;
}

/** A flat list of numbers, as a table of one column. */
export function readColumn(name: string, input: unknown, match?: { owner: string; rows: number }): Rows {
  const list = readList(name, input, match);
  return new FlatRows((row) => `${name} at row ${row}`, list, list.length, 1);
}

/** A table, or a flat list as its one column. */
export function readRowsOrColumn(name: string, input: unknown): Rows {
  return isList(input) && !isList(input[0]) ? readColumn(name, input) : readRows(name, input);
}
