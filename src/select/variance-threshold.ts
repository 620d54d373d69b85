import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import { option } from '../core/options.js';
import { readRows } from '../core/rows.js';
import { floats, nonNegative } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { rowOrder } from './deal.js';
import { momentsOf } from './moments.js';
import { Selector, supportAmong, type Support } from './selector.js';

export interface VarianceThresholdOptions {
  /** A column is kept if its variance is above this. Default: 0, which drops only constants. */
  threshold: number;
}

interface Variances extends Support {
  variances: Float64Array;
}

const TRAITS: Traits = { weights: false, missing: true, sparse: true };

/**
 * Drops the columns that hardly vary. Missing values are left out of the variance, and stay NaN.
 *
 * @example
 * new VarianceThreshold().fitTransform([[1, 5], [2, 5]]); // 1; 2
 */
export class VarianceThreshold extends Selector<VarianceThresholdOptions, Variances> {
  static override readonly type = 'VarianceThreshold';

  constructor(options: Partial<VarianceThresholdOptions> = {}) {
    super(options, { threshold: option(nonNegative(), 0) });
  }

  /** @internal */
  override get traits(): Traits {
    return TRAITS;
  }

  get variances(): Float64Array {
    return this.state.variances.slice();
  }

  protected *study(input: unknown): Work<Variances & Fitted> {
    const X = readRows('X', input, TRAITS);
    const { threshold } = this.options;
    const { squares, scale } = yield* momentsOf(X, { sizes: [X.rows] });
    const variances = squares.map((sum, col) => sum / X.rows / scale[col] / scale[col] || 0);
    // A variance may be too small for a number to hold, and the column still not constant.
    const support = rowOrder(X.cols).filter((col) => (threshold > 0 ? variances : squares)[col] > threshold);
    if (support.length > 0) return { nFeaturesIn: X.cols, support, variances };
    throw new InputError(
      `No column of X has a variance above ${threshold}. Lower threshold, or pass rows that differ.`,
    );
  }

  protected stateRules({ nFeaturesIn }: Fitted): StateRules<Variances> {
    return { support: supportAmong(nFeaturesIn), variances: floats(nFeaturesIn, (value) => value >= 0) };
  }
}
