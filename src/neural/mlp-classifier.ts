import type { ClassificationData, FittedClassifier, Labelled } from '../core/classifier.js';
import type { StateRules } from '../core/estimator.js';
import { outputsFor, type Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import { learnLabelledBatch, type PartialFitOptions } from '../core/partial-fit.js';
import { ProbabilisticClassifier } from '../core/probabilistic.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import type { Work } from '../runtime/work.js';
import type { Examples } from './backprop.js';
import { predictNetwork } from './network.js';
import { mlpOptions, type MLPOptions } from './options.js';
import { layersOf, shapeOf, type Layer, type Shape } from './shape.js';
import { continueNetwork, fitNetwork } from './train.js';
import { networkRules, type TrainedNetwork } from './trained.js';

function examplesOf({ X, classes, codes, weights }: ClassificationData): Examples {
  return { X, targets: codes, outputs: outputsFor(classes), weights };
}

/**
 * A multi-layer perceptron that classifies. It minimises the mean cross-entropy plus (α/2m) ‖W‖² by
 * back-propagation. Standardise the features first.
 *
 * @example
 * const X = [[0, 0], [0, 1], [1, 0], [1, 1]];
 * new MLPClassifier({ hiddenLayerSizes: [16], solver: 'lbfgs' }).fit(X, [0, 1, 1, 0]).predict(X); // [0, 1, 1, 0]
 */
export class MLPClassifier<Known extends Label = Label> extends ProbabilisticClassifier<
  Known,
  MLPOptions,
  TrainedNetwork
> {
  static override readonly type: string = 'MLPClassifier';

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

  /** Runs one more epoch, on these rows. The first call needs `classes`. A call that fails changes nothing. */
  partialFit<Given extends this['~label']>(
    X: MatrixLike,
    y: ArrayLike<Given>,
    options?: PartialFitOptions<Given>,
  ): this & Labelled<Given> {
    learnLabelledBatch<TrainedNetwork>(this, { X, y, options }, (data, earlier) =>
      continueNetwork(examplesOf(data), this.options, earlier),
    );
    return this as this & Labelled<Given>;
  }

  protected train(data: ClassificationData): Work<TrainedNetwork> {
    return fitNetwork(examplesOf(data), this.options);
  }

  protected *probabilities(X: Rows, state: TrainedNetwork & FittedClassifier): Work<Matrix> {
    const model = { shape: this.#shape(state), options: this.options, theta: state.theta };
    const output = yield* predictNetwork(X, model, ({ kernels }, { address, rows, cols }) => {
      if (cols === 1) kernels.sigmoid(address, rows);
      else kernels.softmaxRows(address, rows, cols);
    });
    if (output.cols > 1) return output;
    const both = new Matrix(X.rows, 2);
    for (let i = 0; i < X.rows; i++) {
      both.data[2 * i] = 1 - output.data[i];
      both.data[2 * i + 1] = output.data[i];
    }
    return both;
  }

  protected learnedRules(state: TrainedNetwork & FittedClassifier): StateRules<TrainedNetwork> {
    return networkRules(state, this.#shape(state), this.options);
  }

  #shape({ nFeaturesIn, classes }: FittedClassifier): Shape {
    return shapeOf(this.options, nFeaturesIn, outputsFor(classes));
  }

  #layers(): Layer[] {
    return layersOf(this.#shape(this.state), this.state.theta);
  }
}
