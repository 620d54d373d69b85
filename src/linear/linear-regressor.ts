import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import { Regressor } from '../core/regressor.js';
import type { Rows } from '../core/rows.js';
import { finite, floats } from '../core/rules.js';
import type { Work } from '../runtime/work.js';
import { linearScores, LINEAR_TRAITS } from './scores.js';
import type { Convergence } from './solver/trajectory.js';

export interface Plane {
  coef: Float64Array;
  intercept: number;
}

export function planeRules({ nFeaturesIn }: Fitted): StateRules<Plane> {
  return { coef: floats(nFeaturesIn), intercept: finite() };
}

/** A regressor that predicts X coef + intercept. */
export abstract class LinearRegressor<
  Options extends object,
  Learned extends Plane & Convergence,
> extends Regressor<Options, Learned> {
  /** The weight of each feature. */
  get coef(): Float64Array {
    return this.state.coef.slice();
  }

  get intercept(): number {
    return this.state.intercept;
  }

  /** Whether the solver met `tol` within `maxIter` steps. */
  get converged(): boolean {
    return this.state.converged;
  }

  /** The number of steps taken. */
  get nIter(): number {
    return this.state.nIter;
  }

  /** @internal */
  override get traits(): Traits {
    return LINEAR_TRAITS;
  }

  protected *estimate(X: Rows, { coef, intercept }: Plane): Work<Float64Array> {
    return (yield* linearScores(X, coef, [intercept])).data;
  }
}
