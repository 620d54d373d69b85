// One column of a table: its type, and its cells read as numbers or counted as categories.
import { InputError } from '../../runtime/errors.js';
import { describe } from '../describe.js';
import type { Label } from '../labels.js';
import { batchRows } from '../transfer.js';
import { badCell, numberOf, timeOf, truthOf, typeOfCell, type ColumnType } from './cells.js';
import type { CellTable } from './table.js';
import { MISSING, UNREADABLE, Vocabulary } from './vocabulary.js';

export interface Column {
  readonly cells: unknown[];
  /** How a message refers to one of them. */
  readonly place: (i: number) => string;
}

/** The categories of a column in the order first met, with the rows, or the weight, that each has. */
export interface Tally {
  categories: Label[];
  counts: number[];
  missing: number;
}

/** Column `col` of a table, given its `cells` from row `from` on. */
export function columnOf(table: CellTable, col: number, cells: unknown[], from = 0): Column {
  return { cells, place: (i) => table.place(from + i, col) };
}

export function columnsOf(table: CellTable, cells = table.columns()): Column[] {
  return cells.map((column, j) => columnOf(table, j, column));
}

/** Rows read at a time: each column visits them all, so they should stay in cache. */
const HEIGHT = 256;

/** The columns of a table, a block of rows at a time. */
export function* blocksOf(table: CellTable): Generator<Column[]> {
  const height = Math.min(HEIGHT, batchRows(table));
  for (let from = 0; from < table.rows; from += height) {
    const block = table.columns(from, Math.min(table.rows, from + height));
    yield block.map((cells, j) => columnOf(table, j, cells, from));
  }
}

/** Cell i as a number, as 1 or 0, or as a time; NaN if it is missing. */
export function valueAt({ cells, place }: Column, i: number, type: Exclude<ColumnType, 'string'>): number {
  const cell = cells[i];
  const value = type === 'number' ? numberOf(cell) : type === 'date' ? timeOf(cell) : truthOf(cell);
  if (value === undefined) throw badCell(place(i), cell, type);
  return value;
}

export function valuesOf(column: Column, type: Exclude<ColumnType, 'string'>): Float64Array {
  const values = new Float64Array(column.cells.length);
  for (let i = 0; i < values.length; i++) values[i] = valueAt(column, i, type);
  return values;
}

/** A tally that grows by a block of rows at a time. */
export class RunningTally implements Tally {
  readonly #vocabulary = new Vocabulary();
  readonly categories = this.#vocabulary.categories;
  readonly counts: number[] = [];
  missing = 0;

  add({ cells, place }: Column, weights: Float64Array | null = null): this {
    const { counts } = this;
    for (let i = 0; i < cells.length; i++) {
      const weight = weights ? weights[i] : 1;
      if (weight === 0) continue;
      const code = this.#vocabulary.add(cells[i]);
      if (code === UNREADABLE) throw badCell(place(i), cells[i]);
      if (code === MISSING) this.missing += weight;
      else if (code === counts.length) counts.push(weight);
      else counts[code] += weight;
    }
    return this;
  }
}

export function tally(column: Column, weights: Float64Array | null = null): Tally {
  return new RunningTally().add(column, weights);
}

/** A key whose last word is one of `words`, in snake case, camel case or plain words. */
function endsIn(words: string, key: string): boolean {
  return new RegExp(`(^|[^a-z])(${words})$`, 'i').test(key.replace(/([a-z])([A-Z])/g, '$1 $2'));
}

/** A key such as `id`, `user_id` or `PassengerId`, or what pandas calls its row numbers. */
export function namesIdentifier(key: string): boolean {
  return endsIn('id|uuid|guid|^index|^unnamed: 0', key);
}

/** A few words among this share of numbers or dates, and more than this many different ones, are mistakes. */
const STRAY = { share: 0.9, distinct: 10, words: 5 };

/**
 * The type that every cell has or spells, and otherwise 'string'; `null` if all are missing. Digits under a key that
 * names a code are text. A stray word among measurements is refused, since it would turn them all into categories:
 * `override` is the option with which the user can say that it is meant.
 */
export function typeOfColumn(key: string, column: Column, override: string): ColumnType | null {
  const { cells } = column;
  let shared: ColumnType | null = null;
  for (let i = 0; i < cells.length && shared !== 'string'; i++) {
    const type = typeOfCell(cells[i]);
    if (type === undefined) throw badCell(column.place(i), cells[i]);
    if (type !== null) shared = shared === null || shared === type ? type : 'string';
  }
  const isCode = namesIdentifier(key) || endsIn('zip|(zip|post|postal)?code|phone', key);
  if (shared === 'string' && !isCode) refuseStrays(column, override);
  if (shared !== 'number' || !isCode) return shared;
  const spelled = namesIdentifier(key) || cells.some((cell) => typeof cell === 'string' && cell !== '');
  return spelled && !valuesOf(column, 'number').some((value) => Math.abs(value % 1) > 0) ? 'string' : shared;
}

function refuseStrays({ cells, place }: Column, override: string): void {
  const [words, measures] = [new Set<unknown>(), new Set<unknown>()];
  let [first, wordCount, measureCount] = [-1, 0, 0];
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    const type = words.has(cell) ? 'string' : typeOfCell(cell);
    if (type === 'number' || type === 'date') {
      if (measures.size <= STRAY.distinct) measures.add(cell);
      measureCount++;
    } else if (type !== null) {
      if (first < 0) first = i;
      if (words.add(cell).size > STRAY.words || ++wordCount > cells.length / 2) return;
    }
  }
  // A word that reads as a number has a leading zero: the column holds codes.
  if (first < 0 || [...words].some((word) => numberOf(word) !== undefined)) return;
  const many = measures.size > STRAY.distinct && measureCount >= STRAY.share * (measureCount + wordCount);
  const measured = [...measures].some((cell) => cell instanceof Date || Math.abs(Number(cell) % 1) > 0);
  if (many || (measured && measureCount > wordCount))
    throw new InputError(
      `${place(first)} is ${describe(cells[first])}, in a column of numbers or dates. Correct it, pass null for a missing value, or set ${override}.`,
    );
}
