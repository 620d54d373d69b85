// The cases as they are saved, and the attributes that are worked out from them to search by.
import { counted, describe, isList, isPlainObject, isRecord } from '../core/describe.js';
import type { Fitted } from '../core/estimator.js';
import { entryFor, type ByKey } from '../core/records/by-key.js';
import { isMissing } from '../core/records/cells.js';
import { columnOf, typeOfColumn, type Column } from '../core/records/column.js';
import { readRecords, type RecordTable } from '../core/records/table.js';
import { InputError } from '../runtime/errors.js';
import { progress, type Work } from '../runtime/work.js';
import { Attribute, type Kind, type Similarity } from './attribute.js';

/** `retain` adds to `cases` and `solutions` in place, so that it costs the same however many there are. */
export interface CaseBase extends Fitted {
  keys: readonly string[];
  kinds: Kind[];
  cases: Record<string, unknown>[];
  solutions: unknown[];
}

export interface Comparison {
  /** How much each key counts. One that is not named has 1, and 0 leaves it out. */
  weights: ByKey<number>;
  /** For some keys, a function of the query's value and a case's, from 0 to 1. It is never given a missing value. */
  similarity: ByKey<Similarity>;
}

/** A copy of plain data and Dates, however nested. Instances of other classes are shared. */
export function copyOf<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as Value;
  if (value instanceof Date || value instanceof Map || value instanceof Set || isList(value))
    return structuredClone(value);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item)])) as Value;
}

/** Copies of the records, as plain objects without the keys that are `undefined`. */
export function* copyCases(
  { keys, rows }: RecordTable,
  columns: unknown[][],
): Work<Record<string, unknown>[]> {
  const cases: Record<string, unknown>[] = [];
  for (let i = 0; i < rows; i++) {
    if (i % 1024 === 1023) yield progress(i, rows);
    let record: Record<string, unknown> = {};
    keys.forEach((key, j) => {
      const cell = copyOf(columns[j][i]);
      if (cell === undefined) return;
      // Assigning to this key would set the prototype.
      if (key === '__proto__') record = { ...record, [key]: cell };
      else record[key] = cell;
    });
    cases.push(record);
  }
  yield progress(rows, rows);
  return cases;
}

export function kindOf(key: string, column: Column, { weights, similarity }: Comparison): Kind {
  if (entryFor(weights, key) === 0 || entryFor(similarity, key)) return 'other';
  return typeOfColumn(key, column, 'a similarity for this key') ?? 'empty';
}

export function attributesOf(
  table: RecordTable,
  columns: unknown[][],
  kinds: Kind[],
  { weights, similarity }: Comparison,
): Attribute[] {
  // Weights below 2 cannot overflow when they are added up.
  const unit =
    2 **
    Math.floor(Math.log2(table.keys.reduce((most, key) => Math.max(most, entryFor(weights, key) ?? 1), 0)));
  if (unit === 0) throw new InputError('Every key has a weight of 0. Give one a positive weight.');
  return table.keys.map((key, j) => {
    const attribute = new Attribute(
      key,
      kinds[j],
      (entryFor(weights, key) ?? 1) / unit,
      entryFor(similarity, key),
    );
    attribute.append(columnOf(table, j, columns[j]), 0);
    return attribute;
  });
}

export function indexCases({ cases, keys, kinds }: CaseBase, comparison: Comparison): Attribute[] {
  const table = readRecords('cases', cases, keys);
  return attributesOf(table, table.columns(), kinds, comparison);
}

/** Refuses a missing solution, and a label of another type than the first. */
export function checkSolution(place: string, solution: unknown, first: unknown): void {
  const isGap =
    typeof solution !== 'string' && (isMissing(solution) || solution === Infinity || solution === -Infinity);
  if (isGap)
    throw new InputError(
      `${place} is ${describe(solution)}, where a solution is needed. Leave the case out.`,
    );
  if (typeof solution !== typeof first)
    throw new InputError(
      `${place} is ${describe(solution)}, but another solution is ${describe(first)}. Give all one type.`,
    );
}

export function readSolutions(y: unknown, rows: number, like?: unknown): unknown[] {
  if (!isList(y) || y.length !== rows)
    throw new InputError(
      `X has ${counted(rows, 'record')}, but y is ${describe(y)}. Give a solution for each.`,
    );
  const solutions = Array.from(y);
  for (let i = 0; i < rows; i++) checkSolution(`y at row ${i}`, solutions[i], like ?? solutions[0]);
  return solutions;
}

export function oneRecord(name: string, record: unknown, keys?: readonly string[]): RecordTable {
  if (!isRecord(record)) throw new InputError(`${name} must be one record, and got ${describe(record)}.`);
  return readRecords(name, [record], keys);
}
