import type { Fitted, StateRules } from '../core/estimator.js';
import { option } from '../core/options.js';
import { boolean, floats } from '../core/rules.js';
import type { TransformationData } from '../core/transformer.js';
import type { Work } from '../runtime/work.js';
import { summarizeColumns } from './column-summary.js';
import { isUnit, Scaler, unitOf, type Scaling } from './scaler.js';

export interface StandardScalerOptions {
  /** Whether to subtract each column's mean. Default: true. */
  withMean: boolean;
  /** Whether to divide by its standard deviation. Default: true. */
  withStd: boolean;
}

interface Moments {
  mean: Float64Array;
  /** What rounding took from the mean. It matters where the spread is tiny beside it, as with timestamps. */
  residue: Float64Array;
  deviation: Float64Array;
  scale: Float64Array;
}

/**
 * Gives each column a mean of 0 and a standard deviation of 1: z = (x − mean) / scale. A constant column becomes 0.
 *
 * @example
 * new StandardScaler().fitTransform([[1, 10], [3, 30]]); // −1 −1; 1 1
 */
export class StandardScaler extends Scaler<StandardScalerOptions, Moments> {
  static override readonly type = 'StandardScaler';

  constructor(options: Partial<StandardScalerOptions> = {}) {
    super(options, { withMean: option(boolean(), true), withStd: option(boolean(), true) });
  }

  get mean(): Float64Array {
    return this.state.mean.slice();
  }

  /** Each column's variance about its mean, with n as the divisor. */
  get var(): Float64Array {
    return this.state.deviation.map((deviation) => deviation ** 2);
  }

  /** What each column is divided by: its standard deviation, or 1 if it is constant or `withStd` is false. */
  get scale(): Float64Array {
    return this.state.scale.slice();
  }

  protected *train({ X, weights }: TransformationData): Work<Moments> {
    const { origin, offset, deviation } = yield* summarizeColumns(X, weights, { spreads: true });
    const mean = origin.map((start, j) => start + offset[j]);
    return {
      mean,
      residue: origin.map((start, j) => start - mean[j] + offset[j]),
      deviation,
      scale: deviation.map((spread, j) =>
        this.options.withStd ? unitOf(spread, Number.EPSILON * mean[j]) : 1,
      ),
    };
  }

  protected scaling({ mean, residue, scale }: Moments): Scaling {
    const { withMean } = this.options;
    return {
      center: withMean ? mean : new Float64Array(mean.length),
      residue: withMean ? residue : null,
      unit: scale,
      width: 1,
      low: 0,
      floor: -Infinity,
      ceiling: Infinity,
    };
  }

  protected stateRules({ nFeaturesIn }: Fitted): StateRules<Moments> {
    const numbers = floats(nFeaturesIn);
    return { mean: numbers, residue: numbers, deviation: numbers, scale: floats(nFeaturesIn, isUnit) };
  }
}
