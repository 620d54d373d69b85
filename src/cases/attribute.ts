// Gower's similarity on one attribute. Numbers and dates: 1 − |a − b| / range. Anything else: 1 if equal, else 0.
import { describe } from '../core/describe.js';
import { badCell, isMissing } from '../core/records/cells.js';
import { valueAt, type Column } from '../core/records/column.js';
import { MISSING, UNREADABLE, Vocabulary } from '../core/records/vocabulary.js';
import { InputError } from '../runtime/errors.js';

/** 'empty' has had no value yet. 'other' is never read: it has no weight, or a function of its own. */
export const KINDS = ['number', 'date', 'boolean', 'string', 'empty', 'other'] as const;
export type Kind = (typeof KINDS)[number];

export type Similarity = (query: never, stored: never) => number;

/** One attribute of a query, ready to be compared with each case. */
export interface Probe {
  attribute: Attribute;
  value: number;
  range: number;
  /** Takes the place of that, for a function of the user's. */
  custom: ((index: number) => number) | null;
}

/** The values that the cases have for one key. */
export class Attribute {
  /** A category's code, or half of a number, so that no difference overflows. NaN where missing. */
  values = new Float64Array(16);
  #least = Infinity;
  #most = -Infinity;
  readonly #vocabulary = new Vocabulary();

  constructor(
    readonly key: string,
    readonly kind: Kind,
    readonly weight: number,
    private readonly similarity: Similarity | undefined,
  ) {}

  /** Sets the values of the cases from `from` on. */
  append(column: Column, from: number): void {
    const end = from + column.cells.length;
    if (end > this.values.length) {
      const grown = new Float64Array(Math.max(end, 2 * this.values.length));
      grown.set(this.values);
      this.values = grown;
    }
    for (let i = from; i < end; i++) {
      const value = (this.values[i] = this.read(column, i - from, 'add'));
      if (value < this.#least) this.#least = value;
      if (value > this.#most) this.#most = value;
    }
  }

  /** Cell i as an entry of `values`. A category that no case has is below 0, unless it is added. */
  read(column: Column, i: number, lookUp: 'add' | 'codeOf' = 'codeOf'): number {
    const { kind } = this;
    if (kind === 'empty' || kind === 'other') return NaN;
    if (kind !== 'string') return valueAt(column, i, kind) / 2;
    const code = this.#vocabulary[lookUp](column.cells[i]);
    if (code === UNREADABLE) throw badCell(column.place(i), column.cells[i]);
    return code === MISSING ? NaN : code;
  }

  /** Null if cell i of a query has no say. */
  probe(column: Column, i: number, cases: readonly Record<string, unknown>[]): Probe | null {
    const { key, kind, similarity } = this;
    const cell = column.cells[i];
    if (this.weight === 0 || isMissing(cell)) return null;
    const value = this.read(column, i);
    // A query beyond the cases widens the range, so that the nearest of them is still the most similar.
    const span = Math.max(this.#most, value) - Math.min(this.#least, value);
    if (!similarity)
      return Number.isNaN(value)
        ? null
        : { attribute: this, value, range: kind === 'string' ? 0 : span, custom: null };
    const custom = (index: number): number => {
      const stored = Object.hasOwn(cases[index], key) ? cases[index][key] : null;
      if (isMissing(stored)) return NaN;
      const given = similarity(cell as never, stored as never);
      if (typeof given === 'number' && given >= 0 && given <= 1) return 1 - given;
      throw new InputError(
        `similarity gave ${describe(given)} for ${column.place(i)} and case ${index}. It must give a number from 0 to 1.`,
      );
    };
    return { attribute: this, value, range: 0, custom };
  }
}

/** Without a range, values are only equal or not. */
export function lossBetween(stored: number, value: number, range: number): number {
  if (range > 0) return Math.abs(stored - value) / range;
  return Number.isNaN(stored) ? NaN : +(stored !== value);
}

/** 1 − similarity; NaN where the case has no value. */
export function lossOf({ attribute, value, range, custom }: Probe, index: number): number {
  return custom ? custom(index) : lossBetween(attribute.values[index], value, range);
}
