import type { Fitted, Traits } from '../core/estimator.js';
import { readTable, type CellTable } from '../core/records/table.js';
import { arrayOf, type Rule } from '../core/rules.js';
import { Transformer } from '../core/transformer.js';

export interface FittedColumns<Column> {
  /** `null` after a fit on rows. */
  keys: readonly string[] | null;
  columns: Column[];
}

/** A transformer of tables of mixed types, which learns something of each column, and knows the keys of records. */
export abstract class CellTransformer<
  Options extends object,
  Learned extends FittedColumns<unknown>,
  Input,
  Output,
> extends Transformer<Options, Learned, Input, Output> {
  /** @internal */
  override get traits(): Traits {
    return { weights: false, missing: true, cells: true };
  }

  /** The keys seen by `fit`, in the order first met; `null` if it saw rows. */
  get featureNamesIn(): string[] | null {
    return this.state.keys?.slice() ?? null;
  }

  /** The names of the columns that `transform` makes, from those of X: by default its keys, or x0, x1, … */
  override featureNamesOut(namesIn?: readonly string[]): string[] {
    return super.featureNamesOut(namesIn ?? this.state.keys ?? undefined);
  }

  protected tableLike(X: unknown, { keys, nFeaturesIn }: Learned & Fitted): CellTable {
    return readTable('X', X, { keys, cols: nFeaturesIn });
  }
}

/** The rule for what a saved state holds on each of `count` columns. */
export function eachColumn<Column>(
  count: number,
  accepts: (column: unknown, j: number) => boolean,
): Rule<Column[]> {
  return arrayOf(count, `a whole description of each of ${count} columns`, accepts);
}
