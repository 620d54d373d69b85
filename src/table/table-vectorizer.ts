import type { CsrMatrix } from '../core/csr-matrix.js';
import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import { readWeights } from '../core/floats.js';
import { sumOf } from '../core/lists.js';
import type { Matrix } from '../core/matrix.js';
import { memberWith, type Member } from '../core/member.js';
import { option } from '../core/options.js';
import { byKeyOf, entryFor, type ByKey } from '../core/records/by-key.js';
import { columnOf } from '../core/records/column.js';
import { checkNamedKeys } from '../core/records/spelling.js';
import { keyList, readRecords, type Records } from '../core/records/table.js';
import { boolean, either, oneOf } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { CellTransformer, eachColumn } from './cell-transformer.js';
import { poolingOptions, type Pooling } from './levels.js';
import type { Treatment } from './measure.js';
import { fillOutput } from './output.js';
import { isPlan, makePlan, namesOf, widthOf, write, type Named, type Plan } from './plan.js';

/** What to do with a key: a treatment by name, or a transformer of that one column. */
export type ColumnChoice<Made = unknown> = Named | (Member & { transform(X: never): Made });

export interface TableVectorizerOptions<Made = unknown, Sparse extends boolean | 'auto' = boolean | 'auto'>
  extends Treatment, Pooling {
  /** Overrides the choice for some keys. */
  columns: ByKey<ColumnChoice<Made>>;
  /** Whether `transform` gives a CsrMatrix. Default: 'auto', only where a column's transformer gives a large one. */
  sparseOutput: Sparse;
}

type OutputOf<Made, Sparse> = Sparse extends true
  ? CsrMatrix
  : Sparse extends false
    ? Matrix
    : Matrix | Extract<Made, CsrMatrix>;

interface Plans {
  keys: readonly string[];
  columns: Plan[];
  sparse: boolean;
}

/** 128 MiB. Beyond it, the zeros of a text column are not worth writing out. */
const MOST_DENSE_VALUES = 2 ** 24;

/**
 * Turns records into a table of numbers, by key. Numbers are imputed and standardised, booleans and categories are
 * one-hot encoded with the rare ones pooled, and dates are split into parts. Free text and identifiers are left out.
 *
 * @example
 * new Pipeline([new TableVectorizer(), new LogisticRegression()]).fit(records, labels);
 */
export class TableVectorizer<Made = never, Sparse extends boolean | 'auto' = 'auto'> extends CellTransformer<
  TableVectorizerOptions,
  Plans,
  Records,
  OutputOf<Made, Sparse>
> {
  static override readonly type = 'TableVectorizer';

  constructor(options: Partial<TableVectorizerOptions<Made, Sparse>> = {}) {
    const named = oneOf('number', 'date', 'boolean', 'category', 'ordinal', 'drop');
    super(options, {
      scale: option(boolean(), true),
      impute: option(boolean(), true),
      columns: option(byKeyOf<ColumnChoice>(either(named, memberWith<never>('transform'))), {}),
      ...poolingOptions(64),
      sparseOutput: option(either(boolean(), oneOf('auto')), 'auto'),
    });
    if (this.options.sparseOutput === true && !this.options.impute)
      throw new InputError('TableVectorizer: a CsrMatrix cannot hold the NaN that impute: false leaves.');
  }

  /** @internal */
  override get traits(): Traits {
    return { weights: true, missing: true, cells: true };
  }

  /** The keys that give no column. */
  get dropped(): string[] {
    const { keys, columns } = this.state;
    return keys.filter((_, j) => columns[j].kind === 'drop');
  }

  /** How each key is treated. 'empty' is a key that had no values, and gives a column of zeros. */
  get kinds(): Record<string, Plan['kind']> {
    const { keys, columns } = this.state;
    return Object.fromEntries(keys.map((key, j) => [key, columns[j].kind]));
  }

  /** @internal What a value in a column of the result was before scaling. */
  unscale(col: number, value: number): number {
    for (const plan of this.state.columns) {
      if (col < widthOf(plan))
        return 'unit' in plan && this.options.scale ? value * plan.unit[col] + plan.mean[col] : value;
      col -= widthOf(plan);
    }
    return value;
  }

  protected *study(X: unknown, y: unknown, sampleWeight: unknown): Work<Plans & Fitted> {
    const { options } = this;
    const table = readRecords('X', X);
    const { keys, rows } = table;
    checkNamedKeys('columns', options.columns, keys);
    const context = { options, y, weights: readWeights(sampleWeight, { owner: 'X', rows }) };
    const columns: Plan[] = [];
    for (const [j, cells] of (yield* table.reading()).entries()) {
      columns.push(
        yield* makePlan(keys[j], columnOf(table, j, cells), entryFor(options.columns, keys[j]), context),
      );
      yield;
    }
    const cols = sumOf(columns.map(widthOf));
    if (cols === 0)
      throw new InputError(
        `Every key of X was dropped, as free text or an identifier or by choice. Say how to use one: { columns: { ${JSON.stringify(keys[0])}: new TfidfVectorizer() } }, or 'category'.`,
      );
    const isLarge =
      rows * cols > MOST_DENSE_VALUES && columns.some((plan) => plan.kind === 'transformer' && plan.sparse);
    const sparse = options.sparseOutput === 'auto' ? isLarge && options.impute : options.sparseOutput;
    return { nFeaturesIn: keys.length, keys, columns, sparse };
  }

  protected convert(X: unknown, state: Plans & Fitted): Work<OutputOf<Made, Sparse>> {
    const { columns, sparse } = state;
    return fillOutput(this.tableLike(X, state), columns.map(widthOf), sparse, (j, column, output) =>
      write(columns[j], column, output, this.options),
    ) as Work<never>;
  }

  protected nameColumns(namesIn: string[]): string[] {
    return this.state.columns.flatMap((plan, j) => namesOf(plan, namesIn[j]));
  }

  protected stateRules({ nFeaturesIn, keys }: Plans & Fitted): StateRules<Plans> {
    return {
      keys: keyList(nFeaturesIn),
      columns: eachColumn(nFeaturesIn, (plan, j) => isPlan(plan, entryFor(this.options.columns, keys[j]))),
      sparse: boolean(),
    };
  }
}
