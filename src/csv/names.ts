// The names of the columns, and the columns that options name.
import { nearestName } from '../core/describe.js';
import type { ColumnType } from '../core/records/cells.js';
import { resembles } from '../core/records/spelling.js';
import { InputError } from '../runtime/errors.js';
import { fold, tidy } from './sheet.js';

const MOST_LISTED = 30;

/** An unnamed column is x and its place; a repeated name gets _2, _3 and so on. */
export function uniqueNames(headings: string[]): string[] {
  const written = new Set(headings);
  const copies = new Map<string, number>();
  return headings.map((heading, j) => {
    const stem = heading || `x${j}`;
    let copy = (copies.get(stem) ?? 0) + 1;
    const spell = (): string => (copy === 1 ? stem : `${stem}_${copy}`);
    while (written.has(spell()) && spell() !== heading) copy++;
    copies.set(stem, copy);
    written.add(spell());
    return spell();
  });
}

/** Finds a column by its exact name, or else ignoring case and spaces; -1 if there is none. */
export function finderOf(names: string[]): (name: string) => number {
  const exact = new Map(names.map((name, j) => [name, j]));
  const loose = new Map(names.map((name, j) => [fold(name), j] as const).reverse());
  return (name) => exact.get(tidy(name)) ?? loose.get(fold(name)) ?? -1;
}

export function noSuchColumn(option: string, name: string, names: string[]): InputError {
  const nearest = nearestName(
    name,
    names.slice(0, 1000).map((other) => other.slice(0, 100)),
  );
  const listed = names.slice(0, MOST_LISTED).map((other) => JSON.stringify(other.slice(0, 100)));
  return new InputError(
    `${option} names ${JSON.stringify(name)}, but the columns are ${listed.join(', ')}${names.length > MOST_LISTED ? ', …' : ''}.` +
      (nearest === undefined ? '' : ` Did you mean ${JSON.stringify(nearest)}?`),
  );
}

/**
 * Each column with its declared type, under the name as `columns` spells it, so that two files give the same keys.
 * A declared column may be absent, as the target is from rows to predict, unless it looks misspelt.
 */
export function declare(
  names: string[],
  types: Readonly<Record<string, ColumnType>>,
): { name: string; declared?: ColumnType }[] {
  const find = finderOf(names);
  const columns: { name: string; declared?: ColumnType }[] = names.map((name) => ({ name }));
  const absent: string[] = [];
  for (const [name, declared] of Object.entries(types)) {
    const j = find(name);
    if (j < 0 || (names[j] !== name && Object.hasOwn(types, names[j]))) absent.push(name);
    else columns[j] = { name, declared };
  }
  const undeclared = columns.filter(({ declared }) => !declared);
  const stray = absent.find(
    (name) => undeclared.length === names.length || undeclared.some((other) => resembles(name, other.name)),
  );
  if (stray !== undefined) throw noSuchColumn('columns', stray, names);
  return columns;
}
