import { classTotals } from '../core/class-weight.js';
import type { ClassificationData, FittedClassifier, Labelled } from '../core/classifier.js';
import type { StateRules, Traits } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { lengthOf, sumOf } from '../core/lists.js';
import type { Matrix } from '../core/matrix.js';
import { option, type Option } from '../core/options.js';
import { learnLabelledBatch, type PartialFitOptions } from '../core/partial-fit.js';
import { argmaxRows, ProbabilisticClassifier } from '../core/probabilistic.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import { floats, listOf, nonNegative, orNull, positive, rule } from '../core/rules.js';
import { logProbabilities, probabilities } from '../linear/links.js';
import { LINEAR_TRAITS } from '../linear/scores.js';
import { InputError, NumericalError } from '../runtime/errors.js';
import { complete, progress, type Work } from '../runtime/work.js';
import { overflow } from './tables.js';

export interface ClassCounts {
  /** The total weight of the rows of each class. */
  classCount: Float64Array;
}

/** log P(row | class), for each row of X and each class. */
export type Likelihood = (X: Rows) => Work<Matrix>;

export function priorsOption(): Option<ArrayLike<number> | null> {
  const accepts = (value: unknown): boolean =>
    listOf(nonNegative()).accepts(value) && Math.abs(sumOf(value) - 1) < 1e-5;
  return option(orNull(rule<ArrayLike<number>>('a list of probabilities that add up to 1', accepts)), null);
}

/**
 * A classifier that takes the columns as independent given the class: P(class | x) ∝ P(class) Π P(xⱼ | class).
 * Its state is sums over the rows, so that batches add up to the same model as one fit.
 */
export abstract class NaiveBayes<
  Known extends Label,
  Options extends object,
  Learned extends object,
  Input = MatrixLike,
> extends ProbabilisticClassifier<Known, Options, Learned & ClassCounts, Input> {
  /** What prediction needs, worked out from each state on its first use. */
  readonly #scorers = new WeakMap<object, { likelihood: Likelihood; logPrior: Float64Array }>();

  /** The total weight of the rows of each class. */
  get classCount(): Float64Array {
    return this.state.classCount.slice();
  }

  /** P(class), before a row is seen. */
  get classPrior(): Float64Array {
    const weights = Float64Array.from(this.priorWeights(this.state.classCount));
    const total = sumOf(weights);
    return weights.map((weight) => weight / total);
  }

  get classLogPrior(): Float64Array {
    return this.classPrior.map(Math.log);
  }

  /** @internal */
  override get traits(): Traits {
    return LINEAR_TRAITS;
  }

  /** Adds a batch of rows to those seen so far. The first call needs `classes`. A call that fails changes nothing. */
  partialFit<Given extends this['~label']>(
    X: Input,
    y: ArrayLike<Given>,
    options?: PartialFitOptions<Given>,
  ): this & Labelled<Given> {
    learnLabelledBatch<Learned & ClassCounts>(this, { X, y, options }, (data, earlier) =>
      this.train(data, earlier),
    );
    return this as this & Labelled<Given>;
  }

  /** log P(class) + log P(row | class), for each row and class. */
  predictJointLogProba(X: Input): Matrix {
    return complete(this.#joint(this.rowsLikeTraining(X), this.state));
  }

  /** Exact even where the probability itself rounds to 0. */
  override predictLogProba(X: Input): Matrix {
    return logProbabilities(this.predictJointLogProba(X), 'multinomial');
  }

  protected *train(
    data: ClassificationData,
    earlier: (Learned & ClassCounts) | null = null,
  ): Work<Learned & ClassCounts> {
    const added = classTotals(data);
    const classCount = added.map((weight, c) => weight + (earlier?.classCount[c] ?? 0));
    if (sumOf(classCount) === Infinity) throw overflow('The total weight');
    const priors = this.priorWeights(classCount).length;
    if (priors !== added.length)
      throw new InputError(`${this.type} was given ${priors} priors, but there are ${added.length} classes.`);
    const learned = yield* this.update(data, earlier, added);
    yield progress(data.X.rows, data.X.rows);
    return { classCount, ...learned };
  }

  protected override *classify(X: Rows, state: Learned & ClassCounts): Work<Int32Array> {
    return argmaxRows(yield* this.#joint(X, state));
  }

  protected *probabilities(X: Rows, state: Learned & ClassCounts): Work<Matrix> {
    return probabilities(yield* this.#joint(X, state), 'multinomial');
  }

  protected learnedRules(state: Learned & ClassCounts & FittedClassifier): StateRules<Learned & ClassCounts> {
    const count = lengthOf(state.classes);
    const classCount = rule(
      'a weight for each class and each prior',
      (value) =>
        floats(count, (weight) => weight >= 0).accepts(value) &&
        positive().accepts(sumOf(value)) &&
        this.priorWeights(value).length === count,
    );
    return { classCount, ...this.sumRules(count, state) } as StateRules<Learned & ClassCounts>;
  }

  /** The priors, or numbers in proportion to them. */
  protected abstract priorWeights(classCount: Float64Array): ArrayLike<number>;

  /** The sums over the earlier rows and these, in which the classes have the weights `added`. */
  protected abstract update(
    data: ClassificationData,
    earlier: (Learned & ClassCounts) | null,
    added: Float64Array,
  ): Work<Learned>;

  protected abstract likelihood(state: Learned & ClassCounts): Likelihood;

  protected abstract sumRules(classes: number, state: Learned & FittedClassifier): StateRules<Learned>;

  *#joint(X: Rows, state: Learned & ClassCounts): Work<Matrix> {
    let scorer = this.#scorers.get(state);
    if (!scorer) {
      scorer = { likelihood: this.likelihood(state), logPrior: this.classLogPrior };
      this.#scorers.set(state, scorer);
    }
    return addPriors(yield* scorer.likelihood(X), scorer.logPrior);
  }
}

function addPriors(scores: Matrix, logPrior: Float64Array): Matrix {
  const { rows, cols, data } = scores;
  for (let i = 0, at = 0; i < rows; i++) {
    let isPossible = false;
    for (let c = 0; c < cols; c++, at++) {
      if ((data[at] += logPrior[c]) > -Infinity) isPossible = true;
      else data[at] = -Infinity;
    }
    if (!isPossible)
      throw new NumericalError(`X at row ${i} is too far from every class that has rows and a prior.`);
  }
  return scores;
}
