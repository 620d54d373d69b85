import type { ClassificationData, FittedClassifier } from '../../core/classifier.js';
import type { StateRules, Traits } from '../../core/estimator.js';
import type { Label } from '../../core/labels.js';
import { Matrix } from '../../core/matrix.js';
import { tableOf, traitsOf } from '../../core/member-input.js';
import { nameOf, takesWeights, type Member } from '../../core/member.js';
import { argmaxRows, ProbabilisticClassifier } from '../../core/probabilistic.js';
import type { MatrixLike, Rows } from '../../core/rows.js';
import { InputError } from '../../runtime/errors.js';
import { complete, type Work } from '../../runtime/work.js';
import { DecisionTreeClassifier } from '../../tree/decision-tree-classifier.js';
import {
  adaBoostOptions,
  roundRules,
  weighImportances,
  type AdaBoostOptions,
  type Rounds,
} from './rounds.js';
import { boostClassifier } from './samme.js';
import { addVotes, countVotes } from './votes.js';

/**
 * Fits a weak classifier again and again, each time with more weight on the rows that the last one got wrong,
 * and predicts by their weighted vote.
 *
 * @example
 * new AdaBoostClassifier({ nEstimators: 100 }).fit(X, y).predict(X);
 */
export class AdaBoostClassifier<Known extends Label = Label> extends ProbabilisticClassifier<
  Known,
  AdaBoostOptions,
  Rounds
> {
  static override readonly type: string = 'AdaBoostClassifier';

  readonly #pattern: Member;

  constructor(options: Partial<AdaBoostOptions> = {}) {
    super(options, adaBoostOptions());
    this.#pattern = this.options.estimator ?? new DecisionTreeClassifier({ maxDepth: 1 });
  }

  /** @internal */
  override get traits(): Traits {
    return { ...traitsOf(this.#pattern), weights: true };
  }

  /** Each learner's say in the vote: for two classes, twice the textbook's α. */
  get estimatorWeights(): Float64Array {
    return this.state.weights.slice();
  }

  /** Each learner's error, under the weights that it was fitted with. */
  get estimatorErrors(): Float64Array {
    return this.state.errors.slice();
  }

  /** The learners' own importances, averaged by their weights. */
  get featureImportances(): Float64Array {
    return weighImportances(this.state, this.nFeaturesIn);
  }

  /** Π Z over the rounds, which the training error cannot exceed; null for more than two classes. */
  get trainingErrorBound(): number | null {
    const { classes, weights, errors } = this.state;
    if (classes.length > 2) return null;
    if (errors[0] === 0) return 0;
    const normalizer = (error: number, alpha: number): number =>
      (1 - error) * Math.exp(-alpha) + error * Math.exp(alpha);
    return Math.min(
      1,
      Math.exp(errors.reduce((sum, error, t) => sum + Math.log(normalizer(error, weights[t] / 2)), 0)),
    );
  }

  /** Each class's share of the vote, less the mean share of the others. Two classes give one column: the second's lead. */
  decisionFunction(X: MatrixLike): Matrix {
    return complete(this.deciding(X));
  }

  /** The predictions after each round, one list at a time. */
  stagedPredict(X: MatrixLike): IterableIterator<this['~label'][]> {
    const { state, classes } = this;
    const table = complete(tableOf(this.rowsLikeTraining(X)));
    const votes = new Matrix(table.rows, classes.length);
    function* stages<Item>(labels: Item[]): Generator<Item[]> {
      for (let round = 0; round < state.estimators.length; round++) {
        complete(addVotes(votes, table, state, round));
        yield Array.from(argmaxRows(toProbabilities(votes)), (code) => labels[code]);
      }
    }
    return stages(classes);
  }

  /** @internal `decisionFunction`, as work that an outer estimator can delegate to. */
  *deciding(X: unknown): Work<Matrix> {
    const { rows, cols, data } = toDecisions(yield* countVotes(this.rowsLikeTraining(X), this.state));
    if (cols > 2) return new Matrix(rows, cols, data);
    return new Matrix(
      rows,
      1,
      Float64Array.from({ length: rows }, (_, i) => data[2 * i + 1] - data[2 * i]),
    );
  }

  protected train(data: ClassificationData): Work<Rounds> {
    if (takesWeights(this.#pattern)) return boostClassifier(this.#pattern, data, this.options);
    throw new InputError(
      `${nameOf(this.#pattern)} takes no sampleWeight, which ${this.type} needs. Boost an estimator that does.`,
    );
  }

  protected *probabilities(X: Rows, state: Rounds & FittedClassifier): Work<Matrix> {
    return toProbabilities(yield* countVotes(X, state));
  }

  protected learnedRules(state: Rounds): StateRules<Rounds> {
    return roundRules(state, this.#pattern);
  }
}

function toDecisions({ rows, cols, data: votes }: Matrix): Matrix {
  const decisions = new Matrix(rows, cols);
  for (let at = 0; at < votes.length; at += cols) {
    let total = 0;
    for (let k = at; k < at + cols; k++) total += votes[k];
    for (let k = at; k < at + cols; k++) decisions.data[k] = ((cols * votes[k]) / total - 1) / (cols - 1);
  }
  return decisions;
}

/** The softmax of the decisions over K − 1. They lie between −1 and 1, so it cannot overflow. */
function toProbabilities(votes: Matrix): Matrix {
  const probabilities = toDecisions(votes);
  const { cols, data } = probabilities;
  for (let at = 0; at < data.length; at += cols) {
    let total = 0;
    for (let k = at; k < at + cols; k++) total += data[k] = Math.exp(data[k] / (cols - 1));
    for (let k = at; k < at + cols; k++) data[k] /= total;
  }
  return probabilities;
}
