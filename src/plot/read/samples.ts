import { counted, isList, isRecord } from '../../core/describe.js';
import { toFiniteFloats } from '../../core/floats.js';
import { Matrix } from '../../core/matrix.js';
import { readRows, type MatrixLike } from '../../core/rows.js';
import { readFeatureNames } from '../../core/transformer.js';
import { InputError } from '../../runtime/errors.js';

/** A table of numbers, or records whose fields are all numbers. A row with a missing value is not drawn. */
export type Samples = MatrixLike | readonly object[];

export interface Columns {
  rows: number;
  columns: Float64Array[];
  /** The keys of records; otherwise x0, x1, … */
  names: string[];
  /** Other rows, given one after another, in the form that these came in. */
  alike(values: Float64Array): never;
}

/** Reads a table of exactly `cols` columns. Records are read by `keys`, or else by those of the first. */
export function readSamples(
  call: string,
  name: string,
  input: unknown,
  cols: number,
  keys?: string[],
): Columns {
  const first = isList(input) ? input[0] : null;
  const fields = isRecord(first) ? (keys ?? Object.keys(first)) : null;
  const asRow = (record: unknown): unknown =>
    isRecord(record) ? fields?.map((key) => record[key] ?? null) : record;
  const table = readRows(name, fields ? Array.from(input as unknown[], asRow) : input, {
    missing: true,
    sparse: true,
  });
  if (table.cols !== cols)
    throw new InputError(
      `${call} draws ${counted(cols, 'feature')}, but ${name} has ${counted(table.cols, 'column')}.`,
    );
  const matrix = new Matrix(table.rows, cols, toFiniteFloats(table));
  return {
    rows: table.rows,
    columns: Array.from({ length: cols }, (_, j) => matrix.column(j)),
    names: fields ?? readFeatureNames(undefined, cols),
    alike(values): never {
      const others = new Matrix(values.length / cols, cols, values);
      if (!fields) return others as never;
      return others
        .toArray()
        .map((row) => Object.fromEntries(row.map((value, j) => [fields[j], value]))) as never;
    },
  };
}

/** A flat list of numbers as a table of one column; anything else as it is. */
export function asTable(input: unknown): unknown {
  const isFlat = isList(input) && (typeof input[0] === 'number' || input[0] === null);
  return isFlat ? { rows: input.length, cols: 1, data: input } : input;
}
