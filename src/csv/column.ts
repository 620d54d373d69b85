// The type of one column, and its cells. Each distinct field is read once.
import { truthOf, type ColumnType } from '../core/records/cells.js';
import { InputError } from '../runtime/errors.js';
import { readDateParts } from './dates.js';
import { readNumeral, type Numeral } from './numbers.js';
import { looksLikeValue, readTruth, type Gaps } from './spellings.js';

export type CsvCell = number | string | boolean | Date | null;

/** What a field means under each convention: the decimal marks for a number, the orders for a date. NaN under one that cannot read it. */
export type Readings = Readonly<Partial<Record<string, number>>>;

export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  /** Its distinct fields, tidied. */
  readonly texts: string[];
  /** For each of those; null for a missing value. A column of strings has only nulls and empty objects. */
  readonly readings: (Readings | null)[];
  /** How a message refers to the first cell with the kth of those. */
  place(k: number): string;
}

export interface Distinct {
  readonly name: string;
  readonly fields: string[];
  /** How many cells hold each field. */
  readonly counts: number[];
  place(k: number): string;
}

type ValueType = Exclude<ColumnType, 'string'>;

/** Words that are this few, or this small a share, are slips in a column of values rather than a sign that it is text. */
const FEW_WORDS = 3;
const SMALL_SHARE = 0.1;

const NOUNS = { number: 'a number', date: 'a date', boolean: 'true or false' };

/** Excel's way of keeping the zeros of a code: ="007". */
function tidyField(field: string): string {
  const text = field.replaceAll('\u00a0', ' ').trim();
  return text.startsWith('="') && text.endsWith('"') ? text.slice(2, -1) : text;
}

/** Numerals in the column's commonest unit. A bare number passes among sums of money, and one currency among bare numbers. */
function inOneUnit(numerals: (Numeral | undefined)[], counts: number[]): (Numeral | undefined)[] {
  const totals = new Map<string, number>();
  numerals.forEach(
    (numeral, k) => numeral && totals.set(numeral.unit, (totals.get(numeral.unit) ?? 0) + counts[k]),
  );
  const units = [...totals].sort((a, b) => b[1] - a[1]).map(([unit]) => unit);
  const money = ['', units.find((unit) => /\p{Sc}/u.test(unit))];
  const allowed = money.includes(units[0]) ? money : [units[0]];
  return numerals.map((numeral) => (numeral && allowed.includes(numeral.unit) ? numeral : undefined));
}

function readAs(
  type: ValueType,
  texts: string[],
  counts: number[],
  isDeclared: boolean,
): (Readings | undefined)[] {
  if (type === 'date') return texts.map((text) => (/\d/.test(text) ? readDateParts(text) : undefined));
  if (type === 'number') return inOneUnit(texts.map(readNumeral), counts) as (Readings | undefined)[];
  return texts.map((text) => {
    const truth = readTruth(text) ?? (isDeclared ? truthOf(text) : undefined);
    return truth === undefined ? undefined : { boolean: Number(truth) };
  });
}

/** Whether the column is meant to be of a type that reads only some of its fields. */
function isMeantAs(readings: (Readings | null | undefined)[], counts: number[]): boolean {
  const [values, words] = [0, 1].map(() => ({ cells: 0, distinct: 0 }));
  readings.forEach((reading, k) => {
    if (reading === null) return;
    const tally = reading ? values : words;
    tally.cells += counts[k];
    tally.distinct++;
  });
  if (words.cells === 0) return true;
  if (words.distinct > FEW_WORDS) return words.cells <= SMALL_SHARE * (values.cells + words.cells);
  return values.cells >= words.cells || values.distinct > 4 * FEW_WORDS;
}

/** Spares a column of prose or names the reading of every cell as a number and as a date. */
function isPlainlyText(texts: string[], counts: number[], gaps: Gaps): boolean {
  const cells = counts.reduce((sum, count) => sum + count);
  let [words, distinct] = [0, 0];
  return texts.some((text, k) => {
    if (gaps.amongValues(text) || looksLikeValue(text) || readNumeral(text) || readTruth(text) !== undefined)
      return false;
    words += counts[k];
    return ++distinct > FEW_WORDS && words > SMALL_SHARE * cells;
  });
}

/** Postcodes and serial numbers are text, and so are "1 star" and "2 stars". */
function holdsLabels(readings: (Readings | null | undefined)[]): boolean {
  const numerals = readings.filter((reading) => reading) as unknown as Numeral[];
  if (numerals.some(({ unitIsWord }) => unitIsWord)) return readings.includes(undefined);
  return numerals.some(({ isCode }) => isCode) && numerals.every((numeral) => Number.isInteger(numeral['.']));
}

function asText(texts: string[], gaps: Gaps): (Readings | null)[] {
  // Among codes of two capitals, NA is Namibia or North America.
  const codes = texts.filter((text) => !gaps.inText(text));
  const keepsNa = gaps.keepsCodes && codes.length > 0 && codes.every((text) => /^[A-Z]{2}$/.test(text));
  const present = {};
  return texts.map((text) => (gaps.inText(text) && !(keepsNa && text === 'NA') ? null : present));
}

export function readColumn(distinct: Distinct, declared: ColumnType | undefined, gaps: Gaps): Column {
  const { name, counts } = distinct;
  const texts = distinct.fields.map(tidyField);
  const column = { name, texts, place: (k: number): string => distinct.place(k) };
  const mayBeValues = !isPlainlyText(texts, counts, gaps);
  const isGap = mayBeValues || declared ? texts.map((text) => gaps.amongValues(text)) : [];
  const types = declared ? [declared] : mayBeValues ? (['number', 'date', 'boolean'] as const) : [];
  for (const type of types) {
    if (type === 'string') break;
    const readings = readAs(type, texts, counts, type === declared).map((reading, k) =>
      isGap[k] ? null : reading,
    );
    if (!declared) {
      // "None" alone is a category.
      if (!readings.some(Boolean) && !texts.every((text) => gaps.inText(text))) continue;
      if (!isMeantAs(readings, counts)) continue;
      if (type === 'number' && holdsLabels(readings)) break;
    }
    const stray = readings.indexOf(undefined);
    if (stray < 0) return { ...column, type, readings: readings as (Readings | null)[] };
    const [text, key] = [texts[stray].slice(0, 80), name].map((words) => JSON.stringify(words));
    const others = declared ? '' : type === 'number' ? ' like the others there' : ', as the others there are';
    throw new InputError(
      `${column.place(stray)}: ${text} is not ${NOUNS[type]}${others}. Correct it; or pass missing: [${text}] if it marks a missing value, or columns: { ${key}: 'string' } if the column is text.`,
    );
  }
  return { ...column, type: 'string', readings: asText(texts, gaps) };
}
