// One pass over the fields, in the order in which they lie in memory. A column is read as plain numbers for as long as
// it can be, and otherwise as its distinct fields, each of which is then interpreted once.
import type { Question } from './conventions.js';
import { PlainNumbers } from './numbers.js';
import type { Gaps } from './spellings.js';

export class ColumnScan {
  /** For each row: its number, NaN if missing; or, once the column is not plain, its place among the distinct fields. */
  readonly values: Float64Array;
  readonly #numbers = new PlainNumbers();
  readonly #counts: number[] = [];
  #places: Map<string, number> | null;

  constructor(
    private readonly rows: string[][],
    private readonly col: number,
    mayBeNumbers: boolean,
    private readonly gaps: Gaps,
  ) {
    this.values = new Float64Array(rows.length);
    this.#places = mayBeNumbers ? null : new Map();
  }

  add(row: number, field: string): void {
    if (!this.#places) {
      const value = (this.values[row] = this.#numbers.read(field));
      if (!Number.isNaN(value) || this.gaps.inText(field)) return;
      this.#giveUpNumbers(row);
    }
    const places = this.#places as Map<string, number>;
    let place = places.get(field);
    if (place === undefined) places.set(field, (place = this.#counts.push(0) - 1));
    this.#counts[place]++;
    this.values[row] = place;
  }

  /** Whether it is all plain numbers and gaps, with no doubt of their decimal mark, which then counts as shown. */
  isSettledBy(decimal: Question): boolean {
    const { mark } = this.#numbers;
    if (this.#places || !mark) return !this.#places;
    if (decimal.given === undefined ? !mark.certain : decimal.given !== mark.symbol) return false;
    decimal.shown.add(mark.symbol);
    return true;
  }

  /** The distinct fields, and how many cells hold each. */
  distinct(): { fields: string[]; counts: number[] } {
    const places = this.#places ?? this.#giveUpNumbers(this.rows.length);
    return { fields: [...places.keys()], counts: this.#counts };
  }

  #giveUpNumbers(rowsRead: number): Map<string, number> {
    const places = (this.#places = new Map<string, number>());
    for (let i = 0; i < rowsRead; i++) this.add(i, this.rows[i][this.col]);
    return places;
  }
}

export function scanColumns(rows: string[][], mayBeNumbers: boolean[], gaps: Gaps): ColumnScan[] {
  const scans = mayBeNumbers.map((may, j) => new ColumnScan(rows, j, may, gaps));
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    for (let j = 0; j < scans.length; j++) scans[j].add(i, row[j]);
  }
  return scans;
}
