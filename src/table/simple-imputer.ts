import { inBatches } from '../core/batches.js';
import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import { newFloats } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import type { Rows } from '../core/rows.js';
import { areIntsWithin, boolean, finite, floats, oneOf, orNull, rule } from '../core/rules.js';
import { batchRows } from '../core/transfer.js';
import { MatrixTransformer, type TransformationData } from '../core/transformer.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { STATISTICS } from './statistics.js';

export interface SimpleImputerOptions {
  /** What fills the gaps of a column. Default: 'mean'. */
  strategy: 'mean' | 'median' | 'mostFrequent' | 'constant';
  /** The constant. Default: null, which is 0. */
  fillValue: number | null;
  /** A number that means missing, besides NaN and null. */
  missingValues: number | null;
  /** Whether to add a column of 1 and 0 for each that had gaps in `fit`, marking where they are. Default: false. */
  addIndicator: boolean;
}

interface Fills {
  statistics: Float64Array;
  /** The columns that have an indicator, ascending. */
  indicated: Int32Array;
}

/** Writes the rows in `values` to `out`, from `to` on, with their gaps filled and then indicated. */
function fillGaps(
  values: Float64Array,
  marker: number,
  { statistics, indicated }: Fills,
  out: Float64Array,
  to: number,
): void {
  const isGap = (value: number): boolean => Number.isNaN(value) || value === marker;
  for (let at = 0, cols = statistics.length; at < values.length; at += cols) {
    for (let j = 0; j < cols; j++) out[to++] = isGap(values[at + j]) ? statistics[j] : values[at + j];
    for (let k = 0; k < indicated.length; k++) out[to++] = Number(isGap(values[at + indicated[k]]));
  }
}

/**
 * Fills each missing number with a statistic of its column. A column with no values is kept, and filled with 0.
 *
 * @example
 * new SimpleImputer().fitTransform([[1], [NaN], [3]]); // 1; 2; 3
 */
export class SimpleImputer extends MatrixTransformer<SimpleImputerOptions, Fills> {
  static override readonly type = 'SimpleImputer';

  constructor(options: Partial<SimpleImputerOptions> = {}) {
    super(options, {
      strategy: option(oneOf('mean', 'median', 'mostFrequent', 'constant'), 'mean'),
      fillValue: option(orNull(finite()), null),
      missingValues: option(
        orNull(
          rule<number>('a finite number, or NaN', (value) => Number.isFinite(value) || Number.isNaN(value)),
        ),
        null,
      ),
      addIndicator: option(boolean(), false),
    });
    if (this.options.fillValue !== null && this.options.strategy !== 'constant')
      throw new InputError("SimpleImputer: fillValue needs strategy 'constant'.");
  }

  /** @internal */
  override get traits(): Traits {
    return { weights: false, missing: true };
  }

  /** What fills each column. */
  get statistics(): Float64Array {
    return this.state.statistics.slice();
  }

  protected *train({ X }: TransformationData): Work<Fills> {
    const { rows, cols } = X;
    const { strategy, fillValue, addIndicator } = this.options;
    const marker = this.options.missingValues ?? NaN;
    // The values that are present, column after column.
    const present = newFloats(rows * cols);
    const counts = new Int32Array(cols);
    yield* inBatches(X, batchRows(X), (values) => {
      for (let j = 0; j < cols; j++) {
        let to = j * rows + counts[j];
        for (let at = j; at < values.length; at += cols)
          if (!Number.isNaN(values[at]) && values[at] !== marker) present[to++] = values[at];
        counts[j] = to - j * rows;
      }
    });
    const statistics = new Float64Array(cols).fill(fillValue ?? 0);
    for (let j = 0; strategy !== 'constant' && j < cols; j++) {
      if (counts[j] > 0)
        statistics[j] = STATISTICS[strategy](present.subarray(j * rows, j * rows + counts[j]));
      yield;
    }
    return { statistics, indicated: counts.map((_, j) => j).filter((j) => addIndicator && counts[j] < rows) };
  }

  protected *apply(X: Rows, fills: Fills): Work<Matrix> {
    const marker = this.options.missingValues ?? NaN;
    const filled = new Matrix(X.rows, X.cols + fills.indicated.length);
    yield* inBatches(X, batchRows(X), (values, from) => {
      fillGaps(values, marker, fills, filled.data, from * filled.cols);
    });
    return filled;
  }

  protected nameColumns(namesIn: string[]): string[] {
    return namesIn.concat(Array.from(this.state.indicated, (j) => `missingindicator_${namesIn[j]}`));
  }

  protected stateRules({ nFeaturesIn }: Fitted): StateRules<Fills> {
    const indicated = rule<Int32Array>('an Int32Array of columns', (value) =>
      areIntsWithin(value, 0, nFeaturesIn),
    );
    return { statistics: floats(nFeaturesIn), indicated };
  }
}
