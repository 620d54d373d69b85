// Tables of mixed types behind one interface: records are read by key, and rows by position. As with `Rows`, the
// shape is checked at once, and each row as it is read. The cells are left to the readers in cells.ts.
import { CapacityError, InputError } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import { counted, describe, isList, isRecord } from '../describe.js';
import { placeIn } from '../entries.js';
import { readRows, type MatrixLike, type Rows } from '../rows.js';
import { rule, type Rule } from '../rules.js';
import { batchRows } from '../transfer.js';
import type { Cell } from './cells.js';
import { misspelt, plainKey, resembles } from './spelling.js';

/** A record as the library returns one. */
export type CellRecord = Record<string, Cell>;

/** Objects whose values are cells. The type is this wide since an interface has no index signature. */
export type Records = readonly object[];

/** Records, rows of cells, or any dense table of numbers. */
export type TableLike = Records | readonly ArrayLike<Cell>[] | MatrixLike;

/** The columns of a table: all that a fitted model must keep to read another like it. */
export interface Layout {
  /** The keys of records, in the order first met; `null` for rows. */
  readonly keys: readonly string[] | null;
  readonly cols: number;
}

export interface CellTable extends Layout {
  readonly rows: number;
  /** The unchecked cells of rows [from, to), by default all, column by column. An absent key gives `undefined`. */
  columns(from?: number, to?: number): unknown[][];
  /** All of `columns`, as work that pauses. */
  reading(): Work<unknown[][]>;
  /** How a message refers to a cell. */
  place(row: number, col: number): string;
}

export type RecordTable = CellTable & { readonly keys: readonly string[] };

type Fill = (row: number, columns: unknown[][], at: number) => void;

/** Records may leave out keys, but not so many that the gaps outnumber the cells by this much. */
const MOST_GAPS_PER_CELL = 100;
const FEW_CELLS = 2 ** 24;

function recordAt(name: string, list: ArrayLike<unknown>, row: number): Record<string, unknown> {
  const record = list[row];
  if (isRecord(record)) return record;
  throw new InputError(
    `${name} at row ${row} is ${describe(record)}, where a record such as { size: 3 } is needed.`,
  );
}

/** Every key that any record has. One that is another in a different case, and stands in for it, is refused. */
function keysOf(name: string, list: ArrayLike<unknown>): string[] {
  const keys: string[] = [];
  const known = new Set<string>();
  const spellings = new Map<string, string>();
  let cells = 0;
  for (let i = 0; i < list.length; i++) {
    const record = recordAt(name, list, i);
    let j = 0;
    for (const key in record) {
      if (key === keys[j++] || known.has(key)) continue;
      const twin = spellings.get(plainKey(key));
      if (twin !== undefined && !(twin in record)) throw misspelt(`${name} at row ${i}`, key, twin);
      spellings.set(plainKey(key), key);
      known.add(key);
      keys.push(key);
    }
    cells += j;
  }
  if (list.length * keys.length <= FEW_CELLS + MOST_GAPS_PER_CELL * cells) return keys;
  throw new CapacityError(
    `${name} has ${keys.length} different keys, and each record only a few. Make such keys the values of one column.`,
  );
}

function byKey(name: string, list: ArrayLike<unknown>, keys: readonly string[]): Fill {
  let places: Map<string, number> | undefined;
  const harmless = new Set<string>();
  return (i, columns, at) => {
    const record = recordAt(name, list, i);
    let found = 0;
    let strangers: string[] | undefined;
    // for-in reads a value without looking its key up, which makes this several times faster than a loop over keys.
    for (const key in record) {
      const j = key === keys[found] ? found : (places ??= new Map(keys.map((own, k) => [own, k]))).get(key);
      if (j === undefined) (strangers ??= []).push(key);
      else {
        columns[j][at] = record[key];
        found++;
      }
    }
    if (found === keys.length) return;
    keys.forEach((key, j) => {
      if (columns[j][at] !== undefined || Object.hasOwn(record, key)) return;
      // A getter of a class is not enumerated.
      if (key in record && !(key in Object.prototype)) columns[j][at] = record[key];
      else {
        for (const stranger of strangers ?? []) {
          if (harmless.has(`${j} ${stranger}`)) continue;
          if (resembles(stranger, key)) throw misspelt(`${name} at row ${i}`, stranger, key);
          harmless.add(`${j} ${stranger}`);
        }
      }
    });
  };
}

function byPosition(name: string, list: ArrayLike<unknown>, cols: number): Fill {
  return (i, columns, at) => {
    const row = list[i];
    if (!isList(row) || row.length !== cols)
      throw new InputError(
        `${name} at row ${i} is ${describe(row)}, but row 0 has ${counted(cols, 'value')}. Every row needs the same length.`,
      );
    for (let j = 0; j < cols; j++) columns[j][at] = row[j];
  };
}

/** Copying a matrix row by row would cost more than all that is then done with its cells. */
function byBatch(numbers: Rows): Fill {
  const { rows, cols } = numbers;
  const height = Math.min(rows, batchRows(numbers));
  const batch = new Float64Array(height * cols);
  let top = -height;
  return (i, columns, at) => {
    if (i < top || i >= top + height) numbers.copy((top = i), Math.min(rows, i + height), batch, 0);
    for (let j = 0; j < cols; j++) columns[j][at] = batch[(i - top) * cols + j];
  };
}

class FilledTable implements CellTable {
  constructor(
    private readonly name: string,
    private readonly fill: Fill,
    readonly rows: number,
    readonly cols: number,
    readonly keys: readonly string[] | null = null,
  ) {}

  columns(from = 0, to = this.rows): unknown[][] {
    const columns = this.#blank(to - from);
    for (let i = from; i < to; i++) this.fill(i, columns, i - from);
    return columns;
  }

  *reading(): Work<unknown[][]> {
    const columns = this.#blank(this.rows);
    for (let i = 0; i < this.rows; i++) {
      if (i % 1024 === 1023) yield;
      this.fill(i, columns, i);
    }
    return columns;
  }

  place(row: number, col: number): string {
    const { name, keys } = this;
    return keys ? `${name} at row ${row}, key ${JSON.stringify(keys[col])}` : placeIn(name, row, col);
  }

  #blank(rows: number): unknown[][] {
    const columns: unknown[][] = [];
    for (let j = 0; j < this.cols; j++) columns.push(new Array<unknown>(rows));
    return columns;
  }
}

/** A list of records. With the `keys` that `fit` saw, other keys are ignored, unless they look misspelt. */
export function readRecords(name: string, input: unknown, known?: readonly string[]): RecordTable {
  if (!isList(input)) {
    const hint = isRecord(input) && !('rows' in input) ? ' For one record pass [record].' : '';
    throw new InputError(`${name} must be a list of records, and got ${describe(input)}.${hint}`);
  }
  const keys = known ?? keysOf(name, input);
  if (input.length === 0 || keys.length === 0)
    throw new InputError(`${name} is empty. It needs at least one record and one key.`);
  const table = new FilledTable(name, byKey(name, input, keys), input.length, keys.length, keys);
  // Records of another kind would pass for rows of gaps, and get a prediction. Reading one finds a misspelling first.
  const stranger = Object.keys(recordAt(name, input, 0)).at(0);
  const isKnown = (_: unknown, row: number): boolean => keys.some((key) => key in recordAt(name, input, row));
  if (stranger === undefined || Array.prototype.some.call(input, isKnown)) return table as RecordTable;
  table.columns(0, 1);
  throw new InputError(
    `${name} has the key ${JSON.stringify(stranger)}, and none of those expected, such as ${JSON.stringify(keys[0])}. Pass null for a missing value.`,
  );
}

/** Records, rows of cells or a dense matrix. With `like`, it must have the form and the columns that `fit` saw. */
export function readTable(name: string, input: unknown, like?: Layout): CellTable {
  const first = isList(input) ? input[0] : undefined;
  if (like ? like.keys : isRecord(first)) return readRecords(name, input, like?.keys ?? undefined);
  if (isRecord(first))
    throw new InputError(`${name} holds records, but the model was fitted on rows. Pass rows.`);
  if (typeof first === 'string' || typeof first === 'boolean')
    throw new InputError(
      `${name} is a flat list, where a list of rows is needed. For one column pass ${name}.map((value) => [value]); for one row pass [${name}].`,
    );
  const numbers = readRows(name, input, { missing: true });
  const { rows, cols } = numbers;
  if (like && cols !== like.cols)
    throw new InputError(
      `${name} has ${counted(cols, 'column')}, but the model was fitted on ${like.cols}. Pass the same columns.`,
    );
  if (isList(input)) return new FilledTable(name, byPosition(name, input, cols), rows, cols);
  return new FilledTable(name, byBatch(numbers), rows, cols);
}

/** The rule for the saved keys of `count` columns. */
export function keyList(count: number): Rule<readonly string[]> {
  return rule(
    `a list of ${count} different strings`,
    (value) =>
      Array.isArray(value) &&
      value.length === count &&
      new Set(value).size === count &&
      value.every((key) => typeof key === 'string'),
  );
}
