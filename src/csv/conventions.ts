// Is 1,234 about a thousand or about one, and is 03/04/2026 in April or in March? The option says, or else the
// column's other cells, or else the file's other columns. Where none does, nothing is guessed.
import { InputError } from '../runtime/errors.js';
import type { Column, Readings } from './column.js';
import type { DecimalMark } from './numbers.js';
import type { CsvOptions } from './options.js';

export interface Question {
  /** The option that answers it. */
  readonly option: 'decimal' | 'dateOrder';
  readonly choices: readonly string[];
  readonly given: string | undefined;
  /** The choices that some column of the file has proved. */
  readonly shown: Set<string>;
  /** For a field that nothing else settles. */
  assume(text: string): string | undefined;
}

export function decimalQuestion({ decimal, thousands }: CsvOptions, delimiter: string): Question {
  const implied: Partial<Record<string, DecimalMark>> = { ',': '.', '.': ',' };
  return {
    option: 'decimal',
    choices: ['.', ','],
    given: decimal ?? implied[thousands ?? ''],
    shown: new Set(),
    // Only where semicolons separate the fields are points likely to group thousands.
    assume: (text) => (delimiter === ';' || text.includes(',') ? undefined : '.'),
  };
}

export function dateQuestion({ dateOrder }: CsvOptions): Question {
  return {
    option: 'dateOrder',
    choices: ['dmy', 'mdy'],
    given: dateOrder,
    shown: new Set(),
    assume: () => undefined,
  };
}

const reads = (reading: Readings | null, choice: string): boolean =>
  !reading || !Number.isNaN(reading[choice]);

/** The choices that read every cell of the column. One alone is proof for the other columns too. */
export function narrow(column: Column, { option, choices, given, shown }: Question): string[] {
  const tried = given === undefined ? choices : [given];
  const failures = tried.map((choice) => column.readings.findIndex((reading) => !reads(reading, choice)));
  const left = tried.filter((_, i) => failures[i] < 0);
  if (left.length === 1) shown.add(left[0]);
  if (left.length > 0) return left;
  const [first, last] = [Math.min(...failures), Math.max(...failures)];
  const [one, other] = [first, last].map((k) => JSON.stringify(column.texts[k]));
  const clash =
    first === last
      ? `does not fit ${option}: '${tried.join("' or '")}'`
      : `is written differently from ${one} above it, and no ${option} reads both`;
  throw new InputError(
    `${column.place(last)}: ${other} ${clash}. Correct it, pass another ${option}, or pass columns: { ${JSON.stringify(column.name)}: 'string' }.`,
  );
}

/** Which of the choices `left` by `narrow` to take, once every column has been narrowed. */
export function settle(column: Column, left: string[], question: Question): string {
  const [first, second = first] = left;
  const proved = left.filter((choice) => question.shown.has(choice));
  if (proved.length === 1) return proved[0];
  const differ = column.readings.flatMap((reading, k) =>
    reading && reading[first] !== reading[second] ? [k] : [],
  );
  const open = differ.find((k) => question.assume(column.texts[k]) === undefined);
  if (open === undefined) return first;
  const meanings = left.map((choice) => {
    const value = column.readings[open]?.[choice] ?? NaN;
    const shown = column.type === 'date' ? new Date(value).toISOString().slice(0, 10) : value;
    return `${question.option}: '${choice}' for ${shown}`;
  });
  throw new InputError(
    `${column.place(open)}: ${JSON.stringify(column.texts[open])} can be read in two ways. Pass ${meanings.join(', or ')}.`,
  );
}
