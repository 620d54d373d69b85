// Checked copies of numeric input, as plain JavaScript arrays.
import { CapacityError, InputError } from '../runtime/errors.js';
import { readColumn, type Rows } from './rows.js';

/** 4 GiB of values: the longest array that every supported runtime can make. */
const MOST_VALUES = 2 ** 29;

export function newFloats(length: number): Float64Array {
  if (length <= MOST_VALUES) return new Float64Array(length);
  const needed = `${(length / 2 ** 27).toFixed(2)} GiB`;
  throw new CapacityError(
    `An array of ${length} numbers needs ${needed}, and the limit is 4 GiB. Use fewer rows or columns.`,
  );
}

/** The index of the first NaN or infinity, or -1. */
export function firstNonFinite(values: Float64Array): number {
  for (let i = 0; i < values.length; i++) {
    // Four at a time is twice as fast. A sum that overflows only hands over to the exact test.
    if (i + 3 < values.length && (values[i] + values[i + 1] + (values[i + 2] + values[i + 3])) * 0 === 0)
      i += 3;
    else if (values[i] * 0 !== 0) return i;
  }
  return -1;
}

/** The index of the first of `values` that `table` may not hold, or -1. */
function firstRefused(table: Rows, values: Float64Array): number {
  const first = firstNonFinite(values);
  if (first < 0 || !table.allowsMissing) return first;
  for (let i = first; i < values.length; i++) if (Math.abs(values[i]) === Infinity) return i;
  return -1;
}

/** Refuses, by its place, any value that `table` may not hold. `values` are its rows from `firstRow` on. */
export function checkValues(table: Rows, values: Float64Array, firstRow = 0): void {
  const bad = firstRefused(table, values);
  if (bad >= 0) throw table.refuse(firstRow + Math.floor(bad / table.cols), bad % table.cols);
}

/** The table's values, row by row, with NaN where one is missing. */
export function toFloats(table: Rows): Float64Array {
  const values = newFloats(table.rows * table.cols);
  table.copy(0, table.rows, values, 0);
  return values;
}

/** As `toFloats`, with no copy where the table is already stored so. Never change or keep the result. */
export function peekFloats(table: Rows): Float64Array {
  return table.data instanceof Float64Array ? table.data : toFloats(table);
}

/** The table's values, refusing any that is infinite, or missing where that is not allowed. */
export function toFiniteFloats(table: Rows): Float64Array {
  const values = toFloats(table);
  checkValues(table, values);
  return values;
}

/** As `toFiniteFloats`, on the terms of `peekFloats`. */
export function peekFiniteFloats(table: Rows): Float64Array {
  const values = peekFloats(table);
  checkValues(table, values);
  return values;
}

/** Sample weights for the `rows` rows of `owner`; null when all rows count alike. */
export function readWeights(input: unknown, match: { owner: string; rows: number }): Float64Array | null {
  if (input === undefined || input === null) return null;
  const weights = toFiniteFloats(readColumn('sampleWeight', input, match));
  let total = 0;
  for (let i = 0; i < weights.length; i++) {
    if (weights[i] < 0)
      throw new InputError(
        `sampleWeight at row ${i} is negative (${weights[i]}). Weights must be 0 or more.`,
      );
    total += weights[i];
  }
  if (total === 0)
    throw new InputError('Every sampleWeight is 0. At least one row must have a positive weight.');
  if (total === Infinity)
    throw new InputError('sampleWeight adds up to more than a number can hold. Scale the weights down.');
  return weights;
}
