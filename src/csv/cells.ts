// From a sheet's fields to typed cells.
import type { ColumnType } from '../core/records/cells.js';
import { readColumn, type Column, type CsvCell, type Distinct } from './column.js';
import { dateQuestion, decimalQuestion, narrow, settle, type Question } from './conventions.js';
import { PlainNumbers } from './numbers.js';
import type { CsvOptions } from './options.js';
import type { Sheet } from './sheet.js';
import { gapsFrom, isUsualGap, type Gaps } from './spellings.js';

export interface TypedColumn {
  readonly type: ColumnType;
  /** For each row: its number or, with `cells`, its place among them. A date is its time. NaN is missing. */
  readonly values: Float64Array;
  readonly cells?: readonly CsvCell[];
}

/** The column, if it is all plain numbers and gaps and leaves no doubt of their meaning. Most columns are. */
function readPlain({ rows }: Sheet, j: number, gaps: Gaps, decimal: Question): Float64Array | undefined {
  const numbers = new PlainNumbers();
  const values = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const value = numbers.read(rows[i][j]);
    if (Number.isNaN(value) && !(gaps.inText(rows[i][j]) && (rows[i][j] === '' || isUsualGap(rows[i][j]))))
      return undefined;
    values[i] = value;
  }
  const { mark } = numbers;
  if (!mark) return values;
  if (decimal.given === undefined ? !mark.certain : decimal.given !== mark.symbol) return undefined;
  decimal.shown.add(mark.symbol);
  return values;
}

function findDistinct(sheet: Sheet, j: number, name: string): Distinct & { codes: Float64Array } {
  const { rows } = sheet;
  const known = new Map<string, number>();
  const counts: number[] = [];
  const codes = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    let code = known.get(rows[i][j]);
    if (code === undefined) known.set(rows[i][j], (code = counts.push(0) - 1));
    counts[code]++;
    codes[i] = code;
  }
  const place = (k: number): string =>
    `Line ${sheet.lineOf(codes.indexOf(k))}, column ${JSON.stringify(name)}`;
  return { name, fields: [...known.keys()], counts, codes, place };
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
  // Every column shows what it can of the file's conventions before any is settled.
  const pending = named.map(({ name, declared }, j): (() => TypedColumn) => {
    const plain = (declared ?? 'number') === 'number' && readPlain(sheet, j, gaps, decimal);
    if (plain) return () => ({ type: 'number', values: plain });
    const distinct = findDistinct(sheet, j, name);
    const column = readColumn(distinct, declared, gaps);
    const { type } = column;
    const question = questions[type];
    const left = question ? narrow(column, question) : [];
    return () => {
      const cells = cellsOf(column, question ? settle(column, left, question) : '');
      if (!question) return { type, values: distinct.codes, cells };
      return { type, values: distinct.codes.map((code) => (cells[code] as number | null) ?? NaN) };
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
