import type { FitOptions, Fitted, StateRules } from '../core/estimator.js';
import { toFiniteFloats } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import { learnNumericBatch } from '../core/partial-fit.js';
import { Regressor, type RegressionData } from '../core/regressor.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import type { Work } from '../runtime/work.js';
import type { Examples } from './backprop.js';
import { predictNetwork } from './network.js';
import { mlpOptions, type MLPOptions } from './options.js';
import { layersOf, shapeOf, type Layer } from './shape.js';
import { continueNetwork, fitNetwork } from './train.js';
import { networkRules, type TrainedNetwork } from './trained.js';

function examplesOf({ X, y, weights }: RegressionData): Examples {
  return { X, targets: toFiniteFloats(y), outputs: 1, weights };
}

/**
 * A multi-layer perceptron that predicts a number. It minimises half the mean squared error plus
 * (α/2m) ‖W‖² by back-propagation. Standardise the features first, and keep the targets of a modest size.
 *
 * @example
 * const X = [[-2], [-1], [0], [1], [2]];
 * new MLPRegressor({ solver: 'lbfgs' }).fit(X, [4, 1, 0, 1, 4]).predict([[2]]); // about 4
 */
export class MLPRegressor extends Regressor<MLPOptions, TrainedNetwork> {
  static override readonly type: string = 'MLPRegressor';

  constructor(options: Partial<MLPOptions> = {}) {
    super(options, mlpOptions());
  }

  /** Each layer's weights, with a row for each input and a column for each unit. */
  get coefs(): Matrix[] {
    return this.#layers().map(({ weights }) => Matrix.from(weights));
  }

  /** Each layer's biases. */
  get intercepts(): Float64Array[] {
    return this.#layers().map(({ biases }) => biases.slice());
  }

  /** The mean cost of each epoch's batches; with L-BFGS, the cost at the start and after each step. */
  get costHistory(): Float64Array {
    return this.state.costHistory.slice();
  }

  /** With `earlyStopping`, the score on the held-out rows after each epoch. The weights are those of the best. */
  get validationScores(): Float64Array | null {
    return this.state.validationScores?.slice() ?? null;
  }

  /** Whether learning had stopped improving by `tol`. */
  get converged(): boolean {
    return this.state.converged;
  }

  /** The epochs run, those of `partialFit` included, or the steps of L-BFGS. */
  get nIter(): number {
    return this.state.nIter;
  }

  /** Runs one more epoch, on these rows. A call that fails changes nothing. */
  partialFit(X: MatrixLike, y: ArrayLike<number>, options?: FitOptions): this {
    learnNumericBatch<TrainedNetwork>(this, { X, y, options }, (data, earlier) =>
      continueNetwork(examplesOf(data), this.options, earlier),
    );
    return this;
  }

  protected train(data: RegressionData): Work<TrainedNetwork> {
    return fitNetwork(examplesOf(data), this.options);
  }

  protected *estimate(X: Rows, { theta }: TrainedNetwork): Work<Float64Array> {
    const { options } = this;
    return (yield* predictNetwork(X, { shape: shapeOf(options, X.cols, 1), options, theta })).data;
  }

  protected stateRules(state: TrainedNetwork & Fitted): StateRules<TrainedNetwork> {
    return networkRules(state, shapeOf(this.options, state.nFeaturesIn, 1), this.options);
  }

  #layers(): Layer[] {
    return layersOf(shapeOf(this.options, this.nFeaturesIn, 1), this.state.theta);
  }
}
