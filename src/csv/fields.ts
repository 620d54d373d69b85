// From text to rows of fields. Papa Parse splits; this file finds the delimiter, and the line that a row began on.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference
/// <reference path="./papaparse.d.ts" />
import Papa from 'papaparse';
import { InputError } from '../runtime/errors.js';

export interface Fields {
  readonly rows: string[][];
  readonly delimiter: string;
  /** The line of the text, from 1, on which each row begins. */
  lines(): number[];
}

/** In order of preference: a file with tabs or semicolons often has commas in its cells, and seldom the reverse. */
const DELIMITERS = ['\t', ';', '|', ','];
/** Rows in which to look for the delimiter and the header. */
export const SAMPLE_ROWS = 100;

export const isFilled = (field: string): boolean => field.trim() !== '';

/** The commonest number of fields above one, and the rows that have it. Of two as common, the larger. */
export function usualWidth(rows: string[][]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]).at(0) ?? [1, 0];
  return { width, count };
}

/** Papa Parse takes a quote as text when a space precedes it, as in `1, "Smith, A"`. */
function unpadQuotes(text: string, delimiter: string): string {
  if (delimiter.length > 1 || delimiter === ' ' || !text.includes(' "')) return text;
  const edge = `[\\n\\u{${delimiter.charCodeAt(0).toString(16)}}]`;
  const quotedField = new RegExp(`(^|${edge}) *("[^"]*(?:""[^"]*)*")(?= *(?:${edge}|$))`, 'gu');
  return new RegExp(`(?:^|${edge}) +"`, 'u').test(text) ? text.replace(quotedField, '$1$2') : text;
}

function split(text: string, delimiter: string, preview = 0): ReturnType<typeof Papa.parse> {
  return Papa.parse(unpadQuotes(text, delimiter), { delimiter, newline: '\n', preview });
}

/** The delimiter that gives the most rows one width. A file in which none does that for half has one column. */
function findDelimiter(text: string): string {
  const sample = text.split('\n', 2 * SAMPLE_ROWS).join('\n');
  const scores = DELIMITERS.map((delimiter) => {
    if (!sample.includes(delimiter)) return 0;
    const { data, errors } = split(sample, delimiter, SAMPLE_ROWS);
    const rows = data.filter((row) => row.some(isFilled));
    const { width, count } = usualWidth(rows);
    const misquoted = errors.some(({ code }) => code === 'InvalidQuotes');
    const fitsFirstRow = rows.at(0)?.length === width;
    return (count + Number(fitsFirstRow) / 2) / (misquoted ? 2 : 1) / Math.max(1, rows.length);
  });
  const best = Math.max(...scores);
  return best >= 0.5 ? DELIMITERS[scores.indexOf(best)] : ',';
}

export function readFields(source: string, given: string | undefined): Fields {
  let text = source.replace(/^\ufeff/, '').normalize();
  if (text.includes('\r')) text = text.replace(/\r\n?/g, '\n');
  // Excel's way to name the delimiter. Its line stays, empty, so that the others keep their numbers.
  const hint = /^"?sep=([^"\n])"?[,;\t]*(?=\n)/i.exec(text);
  if (hint) text = text.slice(hint[0].length);
  const delimiter = given ?? hint?.[1] ?? findDelimiter(text);
  const { data: rows, errors } = split(text, delimiter);
  const lines = (): number[] => {
    let next = 1;
    return rows.map((row) => {
      const line = next;
      next += row.join('').split('\n').length;
      return line;
    });
  };
  const fault = errors.at(0);
  if (fault) {
    const what =
      fault.code === 'MissingQuotes' ? 'a quote that is never closed' : 'a quoted field with more after it';
    throw new InputError(
      `Line ${lines()[fault.row]} has ${what}. Put quotes round the whole field and double those inside it, or pass the delimiter if it is not ${JSON.stringify(delimiter)}.`,
    );
  }
  return { rows, delimiter, lines };
}
