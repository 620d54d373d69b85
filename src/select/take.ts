// Choosing rows of any input, in the form in which it was given.
import { describe, isList, isRecord } from '../core/describe.js';
import { Matrix } from '../core/matrix.js';
import { readAnyRows } from '../core/rows.js';
import { takeRows } from '../core/take-rows.js';
import { InputError } from '../runtime/errors.js';

/** A list of anything (rows, strings, records, labels), a Matrix, a CsrMatrix or `{ rows, cols, data }`. */
export type Samples =
  ArrayLike<unknown> | { readonly rows: number; readonly cols: number; readonly data: ArrayLike<number> };

/** Some rows of `Given`: the same type, except that a tuple loses its length. */
export type Part<Given> = Given extends readonly (infer Row)[] ? Row[] : Given;

export interface Selectable {
  readonly rows: number;
  /** The items of a list are shared with it; numbers in flat storage are copied. */
  take(chosen: ArrayLike<number>): unknown;
}

/** The chosen runs of `width` entries, in a list of the same class. */
function takeRuns(list: ArrayLike<unknown>, width: number, chosen: ArrayLike<number>): unknown {
  const taken = new (list.constructor as new (length: number) => unknown[])(chosen.length * width);
  for (let i = 0, at = 0; i < chosen.length; i++)
    for (let from = chosen[i] * width, end = at + width; at < end;) taken[at++] = list[from++];
  return taken;
}

export function takeItems<List extends ArrayLike<unknown>>(list: List, chosen: ArrayLike<number>): List {
  if (!Array.isArray(list)) return takeRuns(list, 1, chosen) as List;
  // A slice has the engine's storage for these items, and no holes.
  const taken: unknown[] = list.slice(0, chosen.length);
  for (let i = 0; i < chosen.length; i++) taken[i] = list[chosen[i]];
  return taken as unknown as List;
}

export function selectable(name: string, input: unknown): Selectable {
  if (isList(input)) return { rows: input.length, take: (chosen) => takeItems(input, chosen) };
  if (!isRecord(input))
    throw new InputError(`${name} must be a list or a matrix, and got ${describe(input)}.`);
  const table = readAnyRows(name, input);
  const { rows, cols } = table;
  if (table.sparse || input instanceof Matrix) return { rows, take: (chosen) => takeRows(table, chosen) };
  const data = input.data as ArrayLike<unknown>;
  return { rows, take: (chosen) => ({ rows: chosen.length, cols, data: takeRuns(data, cols, chosen) }) };
}
