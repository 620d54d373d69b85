// From a sheet's fields to typed cells.
import type { ColumnType } from '../core/records/cells.js';
import { readColumn, type Column, type CsvCell } from './column.js';
import { dateQuestion, decimalQuestion, narrow, settle, type Question } from './conventions.js';
import type { CsvOptions } from './options.js';
import { scanColumns } from './scan.js';
import type { Sheet } from './sheet.js';
import { gapsFrom } from './spellings.js';

export interface TypedColumn {
  readonly type: ColumnType;
  /** For each row: its number or, with `cells`, its place among them. A date is its time. NaN is missing. */
  readonly values: Float64Array;
  readonly cells?: readonly CsvCell[];
}

function cellsOf({ type, texts, readings }: Column, choice: string): CsvCell[] {
  return readings.map((reading, k) => {
    if (!reading || type === 'string') return reading && texts[k];
    return type === 'boolean' ? reading.boolean === 1 : (reading[choice] ?? null);
  });
}

export function typeColumns(
  sheet: Sheet,
  named: { name: string; declared?: ColumnType }[],
  options: CsvOptions,
  delimiter: string,
): TypedColumn[] {
  const gaps = gapsFrom(options.missing);
  const decimal = decimalQuestion(options, delimiter);
  const questions: Partial<Record<ColumnType, Question>> = { number: decimal, date: dateQuestion(options) };
  const scans = scanColumns(
    sheet.rows,
    named.map(({ declared = 'number' }) => declared === 'number'),
    gaps,
  );
  // Every column shows what it can of the file's conventions before any is settled.
  const pending = named.map(({ name, declared }, j): (() => TypedColumn) => {
    const scan = scans[j];
    const { values } = scan;
    if (scan.isSettledBy(decimal)) return () => ({ type: 'number', values });
    const place = (k: number): string =>
      `Line ${sheet.lineOf(values.indexOf(k))}, column ${JSON.stringify(name)}`;
    const column = readColumn({ name, ...scan.distinct(), place }, declared, gaps);
    const { type } = column;
    const question = questions[type];
    const left = question ? narrow(column, question) : [];
    return () => {
      const cells = cellsOf(column, question ? settle(column, left, question) : '');
      if (!question) return { type, values, cells };
      return { type, values: values.map((code) => (cells[code] as number | null) ?? NaN) };
    };
  });
  const columns = pending.map((finish) => finish());
  for (const { type, values } of columns)
    for (const gap of type === 'number' ? gaps.numbers : [])
      values.forEach((value, i) => value === gap && (values[i] = NaN));
  return columns;
}

export function cellAt({ type, values, cells }: TypedColumn, row: number): CsvCell {
  const value = values[row];
  if (cells) return cells[value];
  if (Number.isNaN(value)) return null;
  return type === 'date' ? new Date(value) : value;
}
