import type { FitOptions, Fitted, StateRules } from '../../core/estimator.js';
import { toFiniteFloats } from '../../core/floats.js';
import { Matrix } from '../../core/matrix.js';
import { learnNumericBatch } from '../../core/partial-fit.js';
import type { RegressionData } from '../../core/regressor.js';
import type { MatrixLike } from '../../core/rows.js';
import type { Work } from '../../runtime/work.js';
import { LinearRegressor, planeRules, type Plane } from '../linear-regressor.js';
import { continueBySGD, fitBySGD, type Problem } from './fit.js';
import {
  checkSchedule,
  REGRESSION_LOSSES,
  sgdOptions,
  type RegressionLoss,
  type SGDOptions,
} from './options.js';
import { journeyRules, type Descended, type Journey } from './state.js';

export type SGDRegressorOptions = SGDOptions<RegressionLoss>;

type DescendedPlane = Plane & Journey;

function problemOf({ X, y, weights }: RegressionData): Problem {
  return { X, targets: toFiniteFloats(y), positives: [-1], weights, positiveWeights: weights };
}

function* asPlane(descending: Work<Descended>): Work<DescendedPlane> {
  const state = yield* descending;
  return { ...state, coef: state.coef.data, intercept: state.intercept[0] };
}

function asHyperplanes(state: DescendedPlane): Descended {
  return {
    ...state,
    coef: new Matrix(1, state.coef.length, state.coef),
    intercept: Float64Array.of(state.intercept),
  };
}

/**
 * Linear regression learned one row at a time, which suits very many rows, sparse ones, and streams. It
 * minimises the mean loss plus the penalty. Standardise the features first: a descent that blows up is a
 * `NumericalError`.
 *
 * @example
 * new SGDRegressor({ eta0: 0.3 }).fit([[-1], [0], [1]], [1, 3, 5]).predict([[2]]); // about 7
 */
export class SGDRegressor extends LinearRegressor<SGDRegressorOptions, DescendedPlane> {
  static override readonly type: string = 'SGDRegressor';

  constructor(options: Partial<SGDRegressorOptions> = {}) {
    super(options, sgdOptions(REGRESSION_LOSSES, { learningRate: 'invscaling', powerT: 0.25 }));
    checkSchedule(this.type, this.options, 'epsilonInsensitive');
  }

  /** Runs one more epoch, on these rows. A call that fails changes nothing. */
  partialFit(X: MatrixLike, y: ArrayLike<number>, options?: FitOptions): this {
    learnNumericBatch<DescendedPlane>(this, { X, y, options }, (data, earlier) =>
      asPlane(continueBySGD(problemOf(data), this.options, earlier && asHyperplanes(earlier))),
    );
    return this;
  }

  protected train(data: RegressionData): Work<DescendedPlane> {
    return asPlane(fitBySGD(problemOf(data), this.options));
  }

  protected stateRules(state: DescendedPlane & Fitted): StateRules<DescendedPlane> {
    return { ...planeRules(state), ...journeyRules(1, state.nFeaturesIn, this.options) };
  }
}
