import type { Fitted, StateRules } from '../core/estimator.js';
import { interval } from '../core/interval.js';
import { option } from '../core/options.js';
import { boolean, floats } from '../core/rules.js';
import type { TransformationData } from '../core/transformer.js';
import type { Work } from '../runtime/work.js';
import { summarizeColumns } from './column-summary.js';
import { isUnit, Scaler, unitOf, type Scaling } from './scaler.js';

export interface MinMaxScalerOptions {
  /** Where each column's least and greatest values go. Default: [0, 1]. */
  featureRange: readonly [low: number, high: number];
  /** Whether later values beyond those seen by `fit` are held within `featureRange`. Default: false. */
  clip: boolean;
}

interface Extremes {
  dataMin: Float64Array;
  dataMax: Float64Array;
  /** Their difference, or 1 for a constant column. */
  unit: Float64Array;
}

/**
 * Maps each column's range onto [0, 1], or onto `featureRange`. A constant column goes to the lower end.
 *
 * @example
 * new MinMaxScaler().fitTransform([[10], [15], [30]]); // 0; 0.25; 1
 */
export class MinMaxScaler extends Scaler<MinMaxScalerOptions, Extremes> {
  static override readonly type = 'MinMaxScaler';

  constructor(options: Partial<MinMaxScalerOptions> = {}) {
    super(options, { featureRange: option(interval(), [0, 1]), clip: option(boolean(), false) });
  }

  get dataMin(): Float64Array {
    return this.state.dataMin.slice();
  }

  get dataMax(): Float64Array {
    return this.state.dataMax.slice();
  }

  get dataRange(): Float64Array {
    const { dataMin, dataMax } = this.state;
    return dataMax.map((most, j) => most - dataMin[j]);
  }

  /** The slope of each column's map, x · scale + min. */
  get scale(): Float64Array {
    const { unit, width } = this.scaling(this.state);
    return unit.map((range) => width / range);
  }

  /** Where each column's map takes 0. */
  get min(): Float64Array {
    const { center, low } = this.scaling(this.state);
    return this.scale.map((slope, j) => low - center[j] * slope);
  }

  protected *train({ X, weights }: TransformationData): Work<Extremes> {
    const { least, most } = yield* summarizeColumns(X, weights, { spreads: false });
    // Rounding errors go either way, so their range is a few times their size.
    const unit = most.map((top, j) => unitOf(top - least[j], 4 * Number.EPSILON * top));
    return { dataMin: least, dataMax: most, unit };
  }

  protected scaling({ dataMin, unit }: Extremes): Scaling {
    const { featureRange, clip } = this.options;
    const [low, high] = featureRange;
    return {
      center: dataMin,
      residue: null,
      unit,
      width: high - low,
      low,
      floor: clip ? low : -Infinity,
      ceiling: clip ? high : Infinity,
    };
  }

  protected stateRules({ nFeaturesIn }: Fitted): StateRules<Extremes> {
    return { dataMin: floats(nFeaturesIn), dataMax: floats(nFeaturesIn), unit: floats(nFeaturesIn, isUnit) };
  }
}
