// Finds the table among a file's rows: its header, without the titles above, the notes below or the gaps between.
import { counted } from '../core/describe.js';
import { CapacityError, InputError } from '../runtime/errors.js';
import { looksLikeValue, isUsualGap } from './spellings.js';
import { isFilled, SAMPLE_ROWS, usualWidth, type Fields } from './fields.js';
import type { CsvOptions } from './options.js';

export interface Sheet {
  /** As written, tidied. One may be empty, or the same as another. */
  readonly headings: string[];
  /** Each has a field for every heading. */
  readonly rows: string[][];
  lineOf(row: number): number;
}

/** Short rows may be padded with this many cells for each row, beyond the first million. */
const MOST_PADDING = 1000;

export const tidy = (name: string): string =>
  name
    .normalize()
    .replace(/[\s\ufeff]+/g, ' ')
    .trim();
export const fold = (name: string): string => tidy(name).toLowerCase();

const filledIn = (row: string[]): number => row.filter(isFilled).length;
const isName = (field: string): boolean =>
  isFilled(field) && !isUsualGap(field.trim()) && !looksLikeValue(field);
const isComment = (row: string[]): boolean => /^\s*(#|\/\/|```)/.test(row[0]);

/** The place of the table's first row, its header if it has one. */
function findTop(sample: string[][], { target, header }: CsvOptions): number {
  const { width, count } = usualWidth(sample);
  const used = Math.max(...sample.map(filledIn));
  if (used <= 1 || 2 * count < sample.length) {
    const named = sample.findIndex(
      (row) => row.length > 1 && row.some((field) => fold(field) === fold(target ?? '\0')),
    );
    return named >= 0
      ? named
      : Math.max(
          0,
          sample.findIndex((row) => !isComment(row)),
        );
  }
  // A title has one cell. A header over a column of row numbers may too, but not in the first place.
  const isTitle = (row: string[]): boolean =>
    (filledIn(row) === 1 && (isFilled(row[0]) || used > 2)) || (isComment(row) && row.length !== width);
  const first = Math.max(
    0,
    sample.findIndex((row) => !isTitle(row)),
  );
  if (header === false || Array.isArray(header)) return first;
  // Above the header there may also be short rows: details of the export, or names for groups of columns.
  for (let i = first; i < sample.length; i++) {
    const row = sample[i];
    const isLast = filledIn(row) >= used;
    if (
      target !== undefined &&
      row.length >= width &&
      row.some((field) => fold(field) === fold(target)) &&
      !isTitle(row)
    ) {
      const below = sample.at(i + 1)?.some((field) => fold(field) === fold(target));
      if (isLast || !below) return i;
    }
    if (!isLast) continue;
    const overValues = sample.slice(i + 1).some((later) => later.some(looksLikeValue));
    const misshapen = sample
      .slice(first, i)
      .every((above) => above.length < width - 1 || above.some(looksLikeValue));
    return row.filter(isName).length >= used && (overValues || misshapen) ? i : first;
  }
  return first;
}

/** Whether `top` has values wherever the rows below it do, as it would if it were one of them. */
function resemblesData(top: string[], below: string[][]): boolean {
  const valued = top.filter((_, j) => below.some((row) => looksLikeValue(row.at(j) ?? '')));
  return valued.some(looksLikeValue) && !valued.some(isName);
}

/** The notes under the table: rows of one cell that are set off by an empty line, or marked as comments. */
function countNotes(all: string[][], top: string[]): number {
  const first = all.indexOf(top) + 1;
  const isDoubleSpaced = !all.at(first)?.some(isFilled);
  let notes = 0;
  for (let i = all.length - 1, seen = 0; i > first && filledIn(top) > 1; i--) {
    const row = all[i];
    if (!row.some(isFilled)) continue;
    if (filledIn(row) > 1 || !isName(row[0])) break;
    seen++;
    const isSetOff = !all[i - 1].some(isFilled) && (row.length === 1 || !isDoubleSpaced);
    if (isSetOff || (isComment(row) && row.length === 1)) notes = seen;
  }
  return notes;
}

export function findSheet(fields: Fields, options: CsvOptions): Sheet {
  const { header, target } = options;
  let rows = fields.rows.filter((row) => row.some(isFilled));
  const lineAt = (row: string[]): number => fields.lines()[fields.rows.indexOf(row)];
  if (typeof header === 'number') {
    const lines = fields.lines();
    rows = fields.rows.filter((row, i) => lines[i] >= header && row.some(isFilled));
    if (rows.length === 0 || lineAt(rows[0]) !== header)
      throw new InputError(`header is ${header}, but no row begins on that line.`);
  }
  if (rows.length === 0) throw new InputError('The CSV text is empty.');

  const start = typeof header === 'number' ? 0 : findTop(rows.slice(0, SAMPLE_ROWS), options);
  const top = rows[start];
  const hasHeader = header !== false && !Array.isArray(header);
  const headings = hasHeader
    ? top.map(tidy)
    : header === false
      ? top.map(() => '')
      : (header as string[]).map(tidy);
  const namesTarget = target !== undefined && headings.some((name) => fold(name) === fold(target));
  if (header === undefined && !namesTarget && resemblesData(top, rows.slice(start + 1, start + SAMPLE_ROWS)))
    throw new InputError(
      `Line ${lineAt(top)} could be the header or the first row of data. Pass header: true if it names the columns; if not, header: false or a list of names.`,
    );

  // Files that were joined repeat their header.
  const repeatsHeader = (row: string[]): boolean =>
    hasHeader &&
    top.length > 1 &&
    row[1] === top[1] &&
    top.every((field, j) => tidy(row.at(j) ?? '') === tidy(field));
  const body = rows
    .slice(start + Number(hasHeader), rows.length - countNotes(fields.rows, top))
    .filter((row) => !repeatsHeader(row));
  if (body.length === 0)
    throw new InputError(`The CSV text has a header, on line ${lineAt(top)}, and no rows of data.`);

  while (hasHeader && headings.at(-1) === '' && body.some((row) => row.length < headings.length))
    headings.pop();
  let padding = 0;
  for (const row of body) {
    if (row.length === headings.length) continue;
    const isShort = row.length < headings.length;
    if (isShort ? !options.shortRows : row.slice(headings.length).some(isFilled)) {
      const cure = isShort
        ? 'Pass shortRows: true if its last fields are the missing ones; or else correct the line, or pass header or delimiter.'
        : `Put quotes round a field that holds ${JSON.stringify(fields.delimiter)}, or pass header or delimiter.`;
      const source = Array.isArray(header) ? 'header' : `line ${lineAt(top)}`;
      throw new InputError(
        `Line ${lineAt(row)} has ${counted(row.length, 'field')}, but ${source} has ${headings.length}. ${cure}`,
      );
    }
    if ((padding += headings.length - row.length) > 1e6 + MOST_PADDING * body.length)
      throw new CapacityError(
        `The header has ${headings.length} columns, and most rows only a few. Check the header.`,
      );
    while (row.length < headings.length) row.push('');
  }
  return { headings, rows: body, lineOf: (row) => lineAt(body[row]) };
}
