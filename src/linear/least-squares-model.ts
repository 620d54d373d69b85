import type { Fitted, StateRules } from '../core/estimator.js';
import { toFiniteFloats } from '../core/floats.js';
import { sumOf } from '../core/lists.js';
import { Matrix } from '../core/matrix.js';
import { checkOptions, option, type OptionSpec } from '../core/options.js';
import type { RegressionData } from '../core/regressor.js';
import { readColumn, type MatrixLike } from '../core/rows.js';
import { finite, integer, listOf, oneOf, orNull } from '../core/rules.js';
import { meanOver, readScoredPairs, type ScoreOptions } from '../core/scores.js';
import type { Work } from '../runtime/work.js';
import { fitLeastSquares, type LeastSquaresOptions, type LinearFit } from './least-squares/fit.js';
import { LinearRegressor, planeRules } from './linear-regressor.js';
import { descentOptions, noReport, reportRules } from './solver/trajectory.js';

export interface LinearParameters {
  coef: ArrayLike<number>;
  /** Default: 0. */
  intercept?: number;
}

export function leastSquaresOptions(): OptionSpec<LeastSquaresOptions> {
  return {
    solver: option(oneOf('auto', 'normal', 'qr', 'svd', 'gd', 'cg', 'bfgs', 'lbfgs'), 'auto'),
    ...descentOptions(),
  };
}

/** What `LinearRegression` and `Ridge` share: all but the size of the penalty. */
export abstract class LeastSquaresModel<
  Options extends LeastSquaresOptions = LeastSquaresOptions,
> extends LinearRegressor<Options, LinearFit> {
  /** A model with the given parameters, ready to predict. Its `costHistory` is empty. */
  static fromParameters<Model extends LeastSquaresModel>(
    this: new (options?: Partial<Model['options']>) => Model,
    parameters: LinearParameters,
    options?: Partial<Model['options']>,
  ): Model {
    const rules = { coef: { rule: listOf(finite()) }, intercept: { rule: finite() } };
    const { coef: given, intercept = 0 } = checkOptions<LinearParameters>(
      'fromParameters',
      parameters,
      rules,
    );
    const coef = toFiniteFloats(readColumn('coef', given));
    return new this(options).adopt({ nFeaturesIn: coef.length, coef, intercept, rank: null, ...noReport() });
  }

  /** The number of independent features, not counting the intercept. Only the direct solvers find it. */
  get rank(): number | null {
    return this.state.rank;
  }

  /** J at the start and after each step. A direct solver takes one step. */
  get costHistory(): Float64Array {
    return this.state.costHistory.slice();
  }

  /** With `recordTheta`, a row of θ for each entry of `costHistory`, laid out like `initial`. */
  get thetaHistory(): Matrix | null {
    const { thetaHistory } = this.state;
    return thetaHistory && Matrix.from(thetaHistory);
  }

  /** J of this model on the given rows: half the mean squared error, plus the penalty if there is one. */
  cost(X: MatrixLike, y: ArrayLike<number>, options: ScoreOptions = {}): number {
    const { actual, predicted, weights } = readScoredPairs('cost', ['y', y], ['X', this.predict(X)], options);
    const totalWeight = weights ? sumOf(weights) : actual.length;
    const penalty = this.state.coef.reduce((sum, value) => sum + this.penalty * value * value, 0);
    return (
      (meanOver(actual.length, weights, (i) => (predicted[i] - actual[i]) ** 2) + penalty / totalWeight) / 2
    );
  }

  /** The λ of the cost. */
  protected abstract get penalty(): number;

  protected train(data: RegressionData): Work<LinearFit> {
    return fitLeastSquares(data, this.options, this.penalty);
  }

  protected stateRules(state: LinearFit & Fitted): StateRules<LinearFit> {
    const features = state.nFeaturesIn;
    return {
      ...planeRules(state),
      rank: orNull(integer(0, features)),
      ...reportRules(state, features + Number(this.options.fitIntercept)),
    };
  }
}
