import { counted, describe, isList } from '../core/describe.js';
import { placeIn } from '../core/entries.js';
import type { Fitted, StateRules } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { sumOf } from '../core/lists.js';
import { option, type OptionSpec } from '../core/options.js';
import { byKeyOf, entryFor, type ByKey } from '../core/records/by-key.js';
import { blocksOf, RunningTally, type Column, type Tally } from '../core/records/column.js';
import { checkNamedKeys } from '../core/records/spelling.js';
import { keyList, readTable, type Layout, type TableLike } from '../core/records/table.js';
import { categoryList, compareCategories, UNSEEN, Vocabulary } from '../core/records/vocabulary.js';
import { readRows, type MatrixLike } from '../core/rows.js';
import { either, listOf, oneOf, orNull, rule, type Rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { CellTransformer, eachColumn, type FittedColumns } from './cell-transformer.js';
import {
  areLevels,
  levelsOf,
  listLevels,
  poolingOptions,
  poolRare,
  sortedTally,
  type Levels,
  type Pooling,
} from './levels.js';

type Categories = readonly (Label | null)[];

export interface EncoderOptions extends Pooling {
  /** The categories in order: a list for each column, or lists for some keys. Default: 'auto', those seen, sorted. */
  categories: 'auto' | readonly Categories[] | ByKey<Categories>;
}

/** A row in the form that `fit` saw: a list, or a record. */
export type Decoded = (Label | null)[] | Record<string, Label | null>;

export function encoderOptions(): OptionSpec<EncoderOptions> {
  const list = rule<Categories>(
    categoryList().expects,
    (value) =>
      Array.isArray(value) &&
      value.length > 0 &&
      categoryList().accepts(value.filter((item) => item !== null)),
  );
  const lists = either(listOf(list) as Rule<readonly Categories[]>, byKeyOf(list));
  return { categories: option(either(oneOf('auto'), lists), 'auto'), ...poolingOptions(null) };
}

/** The counts of the given categories, in their order. */
function tallyAmong(given: Categories, seen: Tally): Tally {
  const vocabulary = new Vocabulary(seen.categories);
  const categories = given.filter((category) => category !== null);
  const counts = categories
    .map((category) => vocabulary.codeOf(category))
    .map((k) => (k < 0 ? 0 : seen.counts[k]));
  return { categories, counts, missing: given.includes(null) ? seen.missing || 1 : 0 };
}

/** What the encoders share: learning the categories of each column, and reading cells as their levels. */
export abstract class Encoder<
  Options extends EncoderOptions & { handleUnknown: string },
  Output,
> extends CellTransformer<Options, FittedColumns<Levels>, TableLike, Output> {
  /** The categories of each column, with `null` last where a missing value is one. */
  get categories(): (Label | null)[][] {
    return this.state.columns.map(({ categories, missing }, j) => {
      const given = this.#given(this.state.keys, j)?.filter((category) => category !== null);
      return [...(given ?? categories.slice().sort(compareCategories)), ...(missing ? [null] : [])];
    });
  }

  /** The categories of each column that are pooled, or `null` where none is. */
  get infrequentCategories(): (Label[] | null)[] {
    return this.state.columns.map(({ categories, frequent }) =>
      frequent < categories.length ? categories.slice(frequent) : null,
    );
  }

  protected *study(X: unknown): Work<FittedColumns<Levels> & Fitted> {
    const table = readTable('X', X);
    this.#checkGiven(table);
    const tallies = Array.from({ length: table.cols }, () => new RunningTally());
    for (const block of blocksOf(table)) {
      block.forEach((column, j) => tallies[j].add(column));
      yield;
    }
    const columns = tallies.map((seen, j) => {
      const given = this.#given(table.keys, j);
      const levels = poolRare(given ? tallyAmong(given, seen) : sortedTally(seen), this.options);
      return this.settle(levels, table.keys ? `key ${JSON.stringify(table.keys[j])}` : `column ${j}`);
    });
    if (this.options.categories !== 'auto' && this.options.handleUnknown === 'error') {
      for (const block of blocksOf(table)) {
        block.forEach((column, j) => this.read(column, columns[j]));
        yield;
      }
    }
    return { nFeaturesIn: table.cols, keys: table.keys, columns };
  }

  /** The levels of a column, as this encoder keeps them. */
  protected abstract settle(levels: Levels, place: string): Levels;

  /** Each cell's level. An unknown category is refused if the options say so. */
  protected read(column: Column, levels: Levels): number[] {
    const found = levelsOf(column, levels);
    const i = this.options.handleUnknown === 'error' ? found.findIndex((level) => level === UNSEEN) : -1;
    if (i < 0) return found;
    throw new InputError(
      `${column.place(i)} is ${describe(column.cells[i])}, which is not a known category. Correct it, or change handleUnknown.`,
    );
  }

  /** Takes rows of `widths[j]` values for each column j back to categories. `levelIn` gives -1 for none. */
  protected decode(
    X: MatrixLike,
    widths: number[],
    levelIn: (values: Float64Array, j: number) => number,
  ): Decoded[] {
    const { keys, columns } = this.state;
    const table = readRows('X', X, { missing: true, sparse: true });
    const cols = sumOf(widths);
    if (table.cols !== cols)
      throw new InputError(
        `X has ${counted(table.cols, 'column')}, but this ${this.type} makes ${cols}. Pass what transform gave.`,
      );
    const listed = columns.map(listLevels);
    const row = new Float64Array(cols);
    return Array.from({ length: table.rows }, (_, i) => {
      table.copy(i, i + 1, row, 0);
      let at = 0;
      const cells = widths.map((width, j) => {
        const level = levelIn(row.subarray(at, (at += width)), j);
        if (level === -1) return null;
        if (level in listed[j]) return listed[j][level];
        throw new InputError(
          `${placeIn('X', i, at - width)} is not the code of a category. Pass what transform gave.`,
        );
      });
      return keys ? Object.fromEntries(keys.map((key, j) => [key, cells[j]])) : cells;
    });
  }

  protected stateRules({ nFeaturesIn }: Fitted): StateRules<FittedColumns<Levels>> {
    return { keys: orNull(keyList(nFeaturesIn)), columns: eachColumn(nFeaturesIn, areLevels) };
  }

  #given(keys: Layout['keys'], j: number): Categories | undefined {
    const { categories } = this.options as EncoderOptions;
    if (categories === 'auto') return undefined;
    return isList(categories) ? (categories as Categories[])[j] : entryFor(categories, keys?.[j] ?? '');
  }

  #checkGiven({ keys, cols }: Layout): void {
    const { categories } = this.options as EncoderOptions;
    if (categories === 'auto') return;
    if (!isList(categories)) checkNamedKeys('categories', categories, keys);
    else if (categories.length !== cols || (keys && cols > 1))
      throw new InputError(
        `categories has ${counted(categories.length, 'list')}, and X has ${counted(cols, keys ? 'key' : 'column')}. ` +
          (keys ? 'Name the key of each list: { key: [...] }.' : 'Give one list for each.'),
      );
  }
}
