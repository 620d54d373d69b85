import type { Fitted, StateRules } from '../../core/estimator.js';
import { option, type OptionSpec } from '../../core/options.js';
import type { RegressionData } from '../../core/regressor.js';
import { boolean, floats, integer, nonNegative, notBelowZero } from '../../core/rules.js';
import { MOST_STEPS } from '../../optimize/descend.js';
import type { Work } from '../../runtime/work.js';
import { LinearRegressor, planeRules } from '../linear-regressor.js';
import { fitElasticNet, type CoordinateFit } from './fit.js';

export interface LassoOptions {
  /** The strength of the penalty. Default: 1. */
  alpha: number;
  /** Default: true. */
  fitIntercept: boolean;
  /** Whether to keep every coefficient at 0 or above. Default: false. */
  positive: boolean;
  /** The most rounds, each a sweep over all features and then some over those in use. Default: 1,000. */
  maxIter: number;
  /** Stop once the duality gap is at most this share of the cost at θ = 0. Default: 1e-4. */
  tol: number;
}

export function lassoOptions(): OptionSpec<LassoOptions> {
  return {
    alpha: option(nonNegative(), 1),
    fitIntercept: option(boolean(), true),
    positive: option(boolean(), false),
    maxIter: option(integer(1, MOST_STEPS), 1000),
    tol: option(nonNegative(), 1e-4),
  };
}

/** What `Lasso` and `ElasticNet` share: all but the mix of the penalty. */
export abstract class CoordinateModel<Options extends LassoOptions> extends LinearRegressor<
  Options,
  CoordinateFit
> {
  /** A proven bound on how far J is above its least value. */
  get dualGap(): number {
    return this.state.dualGap;
  }

  /** J at the start and after each round. */
  get costHistory(): Float64Array {
    return this.state.costHistory.slice();
  }

  protected abstract get l1Ratio(): number;

  protected train(data: RegressionData): Work<CoordinateFit> {
    return fitElasticNet(data, { ...this.options, l1Ratio: this.l1Ratio });
  }

  protected stateRules(state: CoordinateFit & Fitted): StateRules<CoordinateFit> {
    return {
      ...planeRules(state),
      converged: boolean(),
      nIter: integer(1, MOST_STEPS),
      dualGap: notBelowZero(),
      costHistory: floats(state.nIter + 1, (cost) => cost >= 0),
    };
  }
}
