// The categories of a column. Values with the same text are one category, so that 3 and '3', or true and 'true',
// agree whether they come from a file, a form or a database.
import type { Label } from '../labels.js';
import { rule, type Rule } from '../rules.js';
import { categoryOf, isMissing } from './cells.js';

/** Codes below 0 stand for no category. */
export const MISSING = -1;
export const UNSEEN = -2;
/** Not a cell at all: refuse it with `badCell`. */
export const UNREADABLE = -3;

/** Booleans, then numbers by value, then strings by code unit. */
export function compareCategories(a: Label, b: Label): number {
  const [first, second] = typeof a === typeof b ? [a, b] : [typeof a, typeof b];
  return first < second ? -1 : Number(first > second);
}

function isSmall(cell: unknown): cell is number {
  return typeof cell === 'number' && (cell & 255) === cell;
}

/** Numbers categories in the order in which they are given or added. A fitted state keeps only `categories`. */
export class Vocabulary {
  readonly categories: Label[] = [];
  /** Under each category, and under its text. */
  readonly #codes = new Map<unknown, number>();
  /** The codes of the small whole numbers among them again: an index is several times quicker than a Map. */
  readonly #ofSmall: (number | undefined)[] = [];

  constructor(categories: Iterable<Label> = []) {
    for (const category of categories) this.add(category);
  }

  /** The cell's place in `categories`, or MISSING, UNSEEN or UNREADABLE. */
  codeOf(cell: unknown): number {
    const code = (isSmall(cell) ? this.#ofSmall[cell & 255] : undefined) ?? this.#codes.get(cell);
    if (code !== undefined) return code;
    const category = categoryOf(cell);
    if (category === undefined) return UNREADABLE;
    return category === null ? MISSING : (this.#codes.get(String(category)) ?? UNSEEN);
  }

  /** As `codeOf`, but an unseen category gets the next code. */
  add(cell: unknown): number {
    const code = this.codeOf(cell);
    if (code !== UNSEEN) return code;
    const category = categoryOf(cell) as Label;
    const next = this.categories.push(category) - 1;
    this.#codes.set(category, next).set(String(category), next);
    if (isSmall(category)) this.#ofSmall[category] = next;
    return next;
  }
}

const vocabularies = new WeakMap<readonly Label[], Vocabulary>();

/** The vocabulary of a fitted list, which never changes. It is built once, so that one row is quick. Never add to it. */
export function vocabularyOf(categories: readonly Label[]): Pick<Vocabulary, 'codeOf'> {
  let vocabulary = vocabularies.get(categories);
  if (!vocabulary) vocabularies.set(categories, (vocabulary = new Vocabulary(categories)));
  return vocabulary;
}

/** The rule for the categories of one column, saved or given as an option. */
export function categoryList(): Rule<Label[]> {
  return rule(
    'a list of different strings, numbers or booleans',
    (value) =>
      Array.isArray(value) &&
      value.every((item) => !isMissing(item) && categoryOf(item) === item) &&
      new Set(value.map(String)).size === value.length,
  );
}
