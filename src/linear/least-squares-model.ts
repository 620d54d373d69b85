import type { Fitted, StateRules } from '../core/estimator.js';
import { toFiniteFloats } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import { checkOptions, option, type OptionSpec } from '../core/options.js';
import { Regressor, type RegressionData } from '../core/regressor.js';
import { readColumn, type MatrixLike, type Rows } from '../core/rows.js';
import { finite, floats, integer, listOf, oneOf, orNull } from '../core/rules.js';
import { meanOver, readScoredPairs, type ScoreOptions } from '../core/scores.js';
import type { Work } from '../runtime/work.js';
import { fitLeastSquares, type LeastSquaresOptions, type LinearFit } from './least-squares/fit.js';
import { linearScores } from './scores.js';
import { descentOptions, reportRules } from './trajectory.js';

export interface LinearParameters {
  coef: ArrayLike<number>;
  /** Default: 0. */
  intercept?: number;
}

export function leastSquaresOptions(): OptionSpec<LeastSquaresOptions> {
  return { solver: option(oneOf('auto', 'normal', 'qr', 'svd', 'gd'), 'auto'), ...descentOptions() };
}

/** What `LinearRegression` and `Ridge` share: all but the size of the penalty. */
export abstract class LeastSquaresModel<
  Options extends LeastSquaresOptions = LeastSquaresOptions,
> extends Regressor<Options, LinearFit> {
  /** A model with the given parameters, ready to predict. Its `costHistory` is empty. */
  static fromParameters<Model extends LeastSquaresModel>(
    this: new () => Model,
    parameters: LinearParameters,
  ): Model {
    const rules = { coef: { rule: listOf(finite()) }, intercept: { rule: finite() } };
    const { coef: given, intercept = 0 } = checkOptions<LinearParameters>(
      'fromParameters',
      parameters,
      rules,
    );
    const coef = toFiniteFloats(readColumn('coef', given));
    const report = { converged: true, nIter: 0, costHistory: new Float64Array(0), thetaHistory: null };
    return new this().adopt({ nFeaturesIn: coef.length, coef, intercept, rank: null, ...report });
  }

  /** The weight of each feature. */
  get coef(): Float64Array {
    return this.state.coef.slice();
  }

  get intercept(): number {
    return this.state.intercept;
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

  /** Whether the solver met `tol` within `maxIter` steps. */
  get converged(): boolean {
    return this.state.converged;
  }

  /** The number of steps taken. */
  get nIter(): number {
    return this.state.nIter;
  }

  /** J of this model on the given rows: half the mean squared error, plus the penalty if there is one. */
  cost(X: MatrixLike, y: ArrayLike<number>, options: ScoreOptions = {}): number {
    const { actual, predicted, weights } = readScoredPairs('cost', ['y', y], ['X', this.predict(X)], options);
    const totalWeight = weights?.reduce((sum, weight) => sum + weight) ?? actual.length;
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

  protected *estimate(X: Rows, { coef, intercept }: LinearFit): Work<Float64Array> {
    return (yield* linearScores(X, coef, [intercept])).data;
  }

  protected stateRules(state: LinearFit & Fitted): StateRules<LinearFit> {
    const features = state.nFeaturesIn;
    return {
      coef: floats(features),
      intercept: finite(),
      rank: orNull(integer(0, features)),
      ...reportRules(state, features + Number(this.options.fitIntercept)),
    };
  }
}
