import { describe } from '../core/describe.js';
import type { Label } from '../core/labels.js';
import type { ColumnType } from '../core/records/cells.js';
import { InputError } from '../runtime/errors.js';
import { cellAt, typeColumns, type TypedColumn } from './cells.js';
import type { CsvCell } from './column.js';
import { isFilled, readFields } from './fields.js';
import { declare, finderOf, noSuchColumn, uniqueNames } from './names.js';
import { checkCsvOptions, type CsvOptions } from './options.js';
import { findSheet } from './sheet.js';
import { dropTotals } from './totals.js';

export interface CsvTable<Y, Row = Record<string, CsvCell>> {
  /** One record for each row, without the target. A missing cell is `null`. */
  X: Row[];
  /** The target's cells; `undefined` where no target was named. */
  y: Y;
  /** The type of each column, the target's too. Pass it back in to read another file like this one. */
  columns: Record<string, ColumnType>;
}

function toRecords(rows: number, names: string[], columns: TypedColumn[]): Record<string, CsvCell>[] {
  // Copies of one template share a shape, and hold a key such as __proto__ as plain data.
  const template: Record<string, CsvCell> = Object.fromEntries(names.map((name) => [name, null]));
  const records = [];
  for (let i = 0; i < rows; i++) {
    const record = { ...template };
    for (let j = 0; j < names.length; j++) record[names[j]] = cellAt(columns[j], i);
    records.push(record);
  }
  return records;
}

/**
 * Reads CSV text into records, typed by column. It finds the delimiter, the header, the decimal mark and the order
 * of dates by itself; where a file can be read in two ways, it names the line, the column and the option to pass.
 *
 * The type of `y` is not known until the file is read, so it passes for any. `readCsv<string>(…)` states it, and
 * `readCsv<string, { text: string }>(…)` that of the records too. Both take your word.
 *
 * @example
 * const { X, y } = readCsv('size;price\n1,5;10\n2;12', { target: 'price' }); // X[0] is { size: 1.5 }
 */
export function readCsv<Target extends Label = never, Row extends object = Record<string, CsvCell>>(
  text: string,
  options: CsvOptions & { target: string },
): CsvTable<Target[], Row>;
export function readCsv(text: string, options?: CsvOptions): CsvTable<CsvCell[] | undefined>;
export function readCsv(text: unknown, given: CsvOptions = {}): CsvTable<CsvCell[] | undefined> {
  if (typeof text !== 'string')
    throw new InputError(
      `readCsv takes the file's text, and got ${describe(text)}. Decode it first: readFileSync(path, 'utf8'), or await file.text().`,
    );
  if (/^[^\n]{1,300}\.(csv|tsv|txt)$/i.test(text))
    throw new InputError(`readCsv takes the file's text, and got its name. Pass readFileSync(path, 'utf8').`);
  if (text.slice(0, 16).split('\0').length > 2)
    throw new InputError(
      'The text holds NUL characters: the file is a workbook, an archive or UTF-16. Save it as CSV, or decode it as what it is.',
    );
  const options = checkCsvOptions(given);
  const fields = readFields(text, options.delimiter);
  const sheet = dropTotals(findSheet(fields, options));
  const named = declare(uniqueNames(sheet.headings), options.columns ?? {});
  const names = named.map(({ name }) => name);
  const target = options.target === undefined ? -1 : finderOf(names)(options.target);
  if (options.target !== undefined && target < 0) throw noSuchColumn('target', options.target, names);

  const typed = typeColumns(sheet, named, options, fields.delimiter);
  // A spreadsheet saves the empty columns beside a table too.
  const kept = names
    .map((_, j) => j)
    .filter(
      (j) =>
        sheet.headings[j] !== '' || options.header === false || sheet.rows.some((row) => isFilled(row[j])),
    );
  const features = kept.filter((j) => j !== target);
  return {
    X: toRecords(
      sheet.rows.length,
      features.map((j) => names[j]),
      features.map((j) => typed[j]),
    ),
    y: target < 0 ? undefined : sheet.rows.map((_, i) => cellAt(typed[target], i)),
    columns: Object.fromEntries(kept.map((j) => [names[j], typed[j].type])),
  };
}
