// The levels of a categorical column: its frequent categories, then a missing value, then the pool of the rare ones.
import { isRecord } from '../core/describe.js';
import type { Label } from '../core/labels.js';
import { sumOf } from '../core/lists.js';
import { option, type OptionSpec } from '../core/options.js';
import { share } from '../core/portion.js';
import { badCell } from '../core/records/cells.js';
import type { Column, Tally } from '../core/records/column.js';
import {
  categoryList,
  compareCategories,
  MISSING,
  UNREADABLE,
  UNSEEN,
  vocabularyOf,
} from '../core/records/vocabulary.js';
import { either, integer, orNull } from '../core/rules.js';

export interface Levels {
  /** The frequent categories, then the rare ones. */
  categories: Label[];
  /** How many are frequent. */
  frequent: number;
  /** Whether a missing value is a level. */
  missing: boolean;
}

export interface Pooling {
  /** Categories in fewer rows than this are pooled as infrequent. Below 1 it is a share of the rows. */
  minFrequency: number | null;
  /** The most levels for the categories of one column, the pool included. The rarest are pooled. */
  maxCategories: number | null;
}

export function poolingOptions(maxCategories: number | null): OptionSpec<Pooling> {
  return {
    minFrequency: option(orNull(either(integer(1), share())), null),
    maxCategories: option(orNull(integer(1)), maxCategories),
  };
}

export function sortedTally({ categories, counts, missing }: Tally): Tally {
  const order = counts.map((_, k) => k).sort((a, b) => compareCategories(categories[a], categories[b]));
  return { categories: order.map((k) => categories[k]), counts: order.map((k) => counts[k]), missing };
}

/** `byDefault` gives the least count, from the total, where `minFrequency` is null. */
export function poolRare(
  { categories, counts, missing }: Tally,
  { minFrequency, maxCategories }: Pooling,
  byDefault: (total: number) => number = () => 0,
): Levels {
  const total = sumOf(counts) + missing;
  const least = minFrequency === null ? byDefault(total) : minFrequency * (minFrequency < 1 ? total : 1);
  let kept = counts.map((_, k) => k).filter((k) => counts[k] >= least);
  if (maxCategories !== null && kept.length >= maxCategories)
    kept = kept.sort((a, b) => counts[b] - counts[a] || b - a).slice(0, maxCategories - 1);
  const isFrequent = new Uint8Array(counts.length);
  for (const k of kept) isFrequent[k] = 1;
  const those = (flag: number): Label[] => categories.filter((_, k) => isFrequent[k] === flag);
  return { categories: those(1).concat(those(0)), frequent: kept.length, missing: missing > 0 };
}

/** The level of the rare categories, or UNSEEN if there are none. */
export function poolOf({ categories, frequent, missing }: Levels): number {
  return frequent < categories.length ? frequent + Number(missing) : UNSEEN;
}

export function countLevels(levels: Levels): number {
  return levels.frequent + Number(levels.missing) + Number(poolOf(levels) >= 0);
}

/** What each level stands for. */
export function listLevels(levels: Levels): (Label | null)[] {
  const listed: (Label | null)[] = levels.categories.slice(0, levels.frequent);
  if (levels.missing) listed.push(null);
  if (poolOf(levels) >= 0) listed.push('infrequent');
  return listed;
}

export function nameLevels(key: string, levels: Levels): string[] {
  return listLevels(levels).map((level) => `${key}_${String(level)}`);
}

/** Each cell's level; MISSING or UNSEEN where it has none. */
export function levelsOf({ cells, place }: Column, levels: Levels): number[] {
  const vocabulary = vocabularyOf(levels.categories);
  const { frequent, missing } = levels;
  const found = new Array<number>(cells.length);
  for (let i = 0; i < cells.length; i++) {
    const code = vocabulary.codeOf(cells[i]);
    if (code === UNREADABLE) throw badCell(place(i), cells[i]);
    found[i] = code >= frequent ? frequent + Number(missing) : code === MISSING && missing ? frequent : code;
  }
  return found;
}

export function areLevels(value: unknown): value is Levels {
  return (
    isRecord(value) &&
    categoryList().accepts(value.categories) &&
    integer(0, value.categories.length).accepts(value.frequent) &&
    typeof value.missing === 'boolean'
  );
}
