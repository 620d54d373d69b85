import type { ClassificationData } from '../core/classifier.js';
import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import { keyList, type Layout, type TableLike } from '../core/records/table.js';
import {
  categoryList,
  compareCategories,
  UNREADABLE,
  Vocabulary,
  vocabularyOf,
} from '../core/records/vocabulary.js';
import type { Rows } from '../core/rows.js';
import { arrayOf, either, integer, listOf, orNull, type Rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { eachColumn, readCells, type CellRows } from './cell-rows.js';
import { bounded, discreteOptions, DiscreteNB, logShares, type DiscreteOptions } from './discrete.js';
import type { Likelihood } from './naive-bayes.js';
import { amountsOf, mapped } from './tables.js';

export interface CategoricalNBOptions extends DiscreteOptions {
  /** Smoothing reckons with at least this many categories, in every column or in each. Default: null. */
  minCategories: number | ArrayLike<number> | null;
}

interface CategoryCounts {
  /** The keys of records; null for rows. */
  keys: Layout['keys'];
  categories: Label[][];
  categoryCount: Matrix[];
}

const TRAITS: Traits = { weights: true, missing: true, sparse: true };

/** Adds to each cell's row of `scores`, from `at` on, its category's row of `logs`. Returns what `eachColumn` asks. */
function addEvidence(
  cells: unknown[],
  vocabulary: Pick<Vocabulary, 'codeOf'>,
  { cols: classes, data: logs }: Matrix,
  scores: Float64Array,
  at: number,
): number {
  for (let i = 0; i < cells.length; i++, at += classes) {
    const code = vocabulary.codeOf(cells[i]);
    if (code === UNREADABLE) return i;
    if (code >= 0) for (let c = 0; c < classes; c++) scores[at + c] += logs[code * classes + c];
  }
  return -1;
}

/**
 * Naive Bayes for categories: strings, numbers or booleans, in rows or in records. A missing or unseen value is
 * skipped. P(value | class) = (count + alpha) / (the class's values in that column + alpha × its categories).
 *
 * @example
 * new CategoricalNB().fit([['sunny', 'hot'], ['rainy', 'mild']], ['no', 'yes']).predict([['rainy', null]]); // ['yes']
 */
export class CategoricalNB<Known extends Label = Label> extends DiscreteNB<
  Known,
  CategoricalNBOptions,
  CategoryCounts,
  TableLike
> {
  static override readonly type = 'CategoricalNB';

  constructor(options: Partial<CategoricalNBOptions> = {}) {
    const minCategories = option(orNull(either(integer(1), listOf(integer(1)))), null);
    super(options, { ...discreteOptions(), minCategories });
  }

  /** The values seen in each column, sorted. */
  get categories(): Label[][] {
    return this.state.categories.map((list) => list.slice());
  }

  /** The keys of the columns, if X was records. */
  get featureNamesIn(): string[] | null {
    return this.state.keys?.slice() ?? null;
  }

  /** For each column, the weighted count of each of its `categories`, in a row for each class. */
  get categoryCount(): Matrix[] {
    return this.state.categoryCount.map((counts) => mapped(counts, (count) => count));
  }

  /** For each column, log P(category | class), laid out like `categoryCount`. */
  get featureLogProb(): Matrix[] {
    const { alpha, minCategories: least } = this.options;
    return this.state.categoryCount.map((counts, j) =>
      logShares(counts, alpha, Math.max(counts.cols, typeof least === 'number' ? least : (least?.[j] ?? 0))),
    );
  }

  /** @internal */
  override get traits(): Traits {
    return TRAITS;
  }

  protected override readInput(X: unknown): Rows {
    return readCells(X);
  }

  protected override rowsLikeTraining(X: unknown): Rows {
    const { keys, nFeaturesIn } = this.state;
    return readCells(X, { keys, cols: nFeaturesIn });
  }

  protected *update(
    { X, classes, codes, weights }: ClassificationData,
    earlier: CategoryCounts | null,
  ): Work<CategoryCounts> {
    const least = this.options.minCategories;
    if (typeof least === 'object' && least && least.length !== X.cols)
      throw new InputError(`minCategories has ${least.length} entries, but X has ${X.cols} columns.`);
    const { length } = classes;
    const columns = Array.from({ length: X.cols }, (_, j) => {
      const vocabulary = new Vocabulary(earlier?.categories[j]);
      const counts = vocabulary.categories.map((_, code) =>
        Array.from(earlier?.categoryCount[j].column(code) ?? []),
      );
      return { vocabulary, counts };
    });
    yield* eachColumn(X as CellRows, (cells, j, from) => {
      const { vocabulary, counts } = columns[j];
      for (let i = 0; i < cells.length; i++) {
        const weight = weights ? weights[from + i] : 1;
        const code = weight > 0 ? vocabulary.add(cells[i]) : vocabulary.codeOf(cells[i]);
        if (code === UNREADABLE) return i;
        if (code >= 0) (counts[code] ??= new Array<number>(length).fill(0))[codes[from + i]] += weight;
      }
      return -1;
    });
    const categories = columns.map(({ vocabulary }) => vocabulary.categories.slice().sort(compareCategories));
    const categoryCount = columns.map(({ vocabulary, counts }, j) =>
      mapped(new Matrix(length, counts.length), (_, c, k) => counts[vocabulary.codeOf(categories[j][k])][c]),
    );
    return { keys: (X as CellRows).table.keys, categories, categoryCount };
  }

  protected likelihood({ categories }: CategoryCounts): Likelihood {
    const logs = this.featureLogProb.map((table) =>
      mapped(new Matrix(table.cols, table.rows), (_, code, c) => bounded(table.get(c, code))),
    );
    const vocabularies = categories.map(vocabularyOf);
    const classes = logs[0].cols;
    return function* (X) {
      const scores = new Matrix(X.rows, classes);
      yield* eachColumn(X as CellRows, (cells, j, from) =>
        addEvidence(cells, vocabularies[j], logs[j], scores.data, from * classes),
      );
      return scores;
    };
  }

  protected sumRules(classes: number, state: CategoryCounts & Fitted): StateRules<CategoryCounts> {
    const eachColumnHas = <Item>(
      what: string,
      accepts: (item: unknown, j: number) => boolean,
    ): Rule<Item[]> => arrayOf(state.nFeaturesIn, `${what} for each column`, accepts);
    return {
      keys: orNull(keyList(state.nFeaturesIn)),
      categories: eachColumnHas('a list of different categories', (list) => categoryList().accepts(list)),
      categoryCount: eachColumnHas('a Matrix of counts', (counts, j) =>
        amountsOf(classes, state.categories[j].length).accepts(counts),
      ),
    };
  }
}
