import type { Fitted, StateRules, Traits } from '../../core/estimator.js';
import { firstNonFinite, toFiniteFloats } from '../../core/floats.js';
import type { Matrix } from '../../core/matrix.js';
import { option } from '../../core/options.js';
import { share } from '../../core/portion.js';
import { Regressor, type RegressionData } from '../../core/regressor.js';
import type { MatrixLike, Rows } from '../../core/rows.js';
import { oneOf, orNull } from '../../core/rules.js';
import { InputError, predictionOverflow } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import { boost, boostedRules, roundsOf, type Boosted } from './boost.js';
import { hasLogLink, regressionGoal, type RegressionLoss } from './losses.js';
import { boostingOptions, type BoostingOptions } from './options.js';
import { boostedScores, stages } from './scores.js';

export interface HistGradientBoostingRegressorOptions extends BoostingOptions {
  /**
   * 'squaredError' (the default) predicts the mean, 'absoluteError' the median and 'quantile' any quantile.
   * 'poisson' is for counts and 'gamma' for positive amounts; both predict a positive mean.
   */
  loss: RegressionLoss;
  /** The quantile that `loss: 'quantile'` predicts. Default: null. */
  quantile: number | null;
}

/**
 * Gradient-boosted trees on binned features: usually the most accurate regressor for a table. Each round adds
 * a small tree that lowers the loss. It needs no scaling, and takes missing values and categories.
 *
 * @example
 * const upper = new HistGradientBoostingRegressor({ loss: 'quantile', quantile: 0.9 }).fit(X, y);
 */
export class HistGradientBoostingRegressor extends Regressor<HistGradientBoostingRegressorOptions, Boosted> {
  static override readonly type = 'HistGradientBoostingRegressor';

  constructor(options: Partial<HistGradientBoostingRegressorOptions> = {}) {
    super(options, {
      loss: option(oneOf('squaredError', 'absoluteError', 'quantile', 'poisson', 'gamma'), 'squaredError'),
      quantile: option(orNull(share()), null),
      ...boostingOptions(),
    });
    if (this.options.loss === 'quantile' && this.options.quantile === null)
      throw new InputError(`${this.type}: loss 'quantile' needs the option quantile, such as 0.9.`);
  }

  /** The rounds that were run. */
  get nIter(): number {
    return roundsOf(this.state);
  }

  /** Whether early stopping ended the fit. */
  get converged(): boolean {
    return this.state.converged;
  }

  /** Minus the mean loss of the training rows, at the start and after each round. */
  get trainScore(): Float64Array {
    return this.state.trainScore.slice();
  }

  /** The same for the rows held out; empty where none were. */
  get validationScore(): Float64Array {
    return this.state.validationScore.slice();
  }

  /** @internal */
  override get traits(): Traits {
    return { weights: true, missing: true };
  }

  /** What `predict` would give after each round. */
  stagedPredict(X: MatrixLike): Generator<Float64Array, void, undefined> {
    return stages(this.rowsLikeTraining(X), this.state, (scores) => this.#toPredictions(scores));
  }

  protected train({ X, y, weights }: RegressionData): Work<Boosted> {
    const { loss, quantile } = this.options;
    const goal = regressionGoal(loss, (loss === 'quantile' ? quantile : null) ?? 0.5, toFiniteFloats(y));
    return boost(X, goal, weights, this.options);
  }

  protected *estimate(X: Rows, state: Boosted): Work<Float64Array> {
    return this.#toPredictions(yield* boostedScores(X, state));
  }

  protected stateRules(state: Boosted & Fitted): StateRules<Boosted> {
    return boostedRules(state, 1);
  }

  #toPredictions({ data }: Matrix): Float64Array {
    const predictions = hasLogLink(this.options.loss) ? data.map(Math.exp) : data;
    const bad = firstNonFinite(predictions);
    if (bad < 0) return predictions;
    throw predictionOverflow(bad);
  }
}
