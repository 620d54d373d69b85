import { classWeight } from '../core/class-weight.js';
import type { ClassificationData, FittedClassifier } from '../core/classifier.js';
import type { StateRules } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { lengthOf } from '../core/lists.js';
import { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import type { MatrixLike } from '../core/rows.js';
import { aboveZero, nonNegative, oneOf } from '../core/rules.js';
import type { ScoreOptions } from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import { complete, type Work } from '../runtime/work.js';
import { hyperplaneRules, LinearClassifier } from './linear-classifier.js';
import { logProbabilities, probabilities } from './links.js';
import { logisticCost } from './logistic/cost.js';
import { fitLogistic, type LogisticFit, type LogisticRegressionOptions } from './logistic/fit.js';
import { readParameters, type LogisticParameters } from './logistic/parameters.js';
import { descentOptions, noReport, reportRules } from './solver/trajectory.js';

/**
 * Class probabilities from a linear score: P(y = 1 | x) = sigmoid(θᵀx), or a softmax for more classes. It minimises
 * J(θ) = mean of −log P(y | x) + (λ/2m) Σ θⱼ², with λ = 1 / C. The data need no scaling.
 *
 * @example
 * const model = new LogisticRegression().fit([[1], [2], [8], [9]], ['short', 'short', 'long', 'long']);
 * model.predict([[7]]); // ['long']
 */
export class LogisticRegression<Known extends Label = Label> extends LinearClassifier<
  Known,
  LogisticRegressionOptions,
  LogisticFit
> {
  static override readonly type: string = 'LogisticRegression';

  constructor(options: Partial<LogisticRegressionOptions> = {}) {
    super(options, {
      C: option(aboveZero('no penalty'), 1),
      penalty: option(oneOf('l2', 'l1', null), 'l2'),
      multiClass: option(oneOf('multinomial', 'ovr'), 'multinomial'),
      classWeight: classWeight(),
      solver: option(oneOf('auto', 'newton', 'lbfgs', 'bfgs', 'cg', 'gd'), 'auto'),
      ...descentOptions(),
      // Where classes nearly separate, the cost is so flat that 1e-6 leaves probabilities 0.02 from the optimum's.
      tol: option(nonNegative(), 1e-8),
    });
    const { penalty, solver } = this.options;
    if (penalty === 'l1' && solver !== 'auto')
      throw new InputError(`${this.type}: solver '${solver}' cannot solve penalty 'l1'. Use solver: 'auto'.`);
  }

  /** A model with the given parameters, ready to predict. Its `costHistory` is empty. */
  static fromParameters<Given extends Label = number>(
    parameters: LogisticParameters<Given>,
    options: Partial<LogisticRegressionOptions> = {},
  ): LogisticRegression<Given> {
    return new this<Given>(options).adopt({ ...readParameters(parameters), ...noReport() });
  }

  /** J at the start and after each step. With `multiClass: 'ovr'`, the sum of every class's J. */
  get costHistory(): Float64Array {
    return this.state.costHistory.slice();
  }

  /** With `recordTheta`, a row of θ for each entry of `costHistory`, laid out like `initial`. */
  get thetaHistory(): Matrix | null {
    const { thetaHistory } = this.state;
    return thetaHistory && Matrix.from(thetaHistory);
  }

  /** The probability of each class, in the order of `classes`, for each row. */
  predictProba(X: MatrixLike): Matrix {
    return complete(this.predictingProba(X));
  }

  /** The natural logarithms of `predictProba`, exact even where that rounds to 0. */
  predictLogProba(X: MatrixLike): Matrix {
    return logProbabilities(this.decisionFunction(X), this.options.multiClass);
  }

  /** J of this model on the given rows, penalty and class weights included. */
  cost(X: MatrixLike, y: ArrayLike<Label>, options: ScoreOptions = {}): number {
    return logisticCost(this.decisionFunction(X), y, options, this.state, this.options);
  }

  /** @internal */
  *predictingProba(X: unknown): Work<Matrix> {
    return probabilities(yield* this.deciding(X), this.options.multiClass);
  }

  protected train(data: ClassificationData): Work<LogisticFit> {
    return fitLogistic(data, this.options);
  }

  /** At a probability of exactly ½ the course predicts 1. */
  protected override isSecondClass(score: number): boolean {
    return score >= 0;
  }

  protected learnedRules(state: LogisticFit & FittedClassifier): StateRules<LogisticFit> {
    const outputs = lengthOf(state.intercept);
    return {
      ...hyperplaneRules(state),
      ...reportRules(state, outputs * (state.nFeaturesIn + Number(this.options.fitIntercept))),
    };
  }
}
