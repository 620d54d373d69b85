import type { ClassificationData, FittedClassifier } from '../../core/classifier.js';
import type { StateRules, Traits } from '../../core/estimator.js';
import type { Label } from '../../core/labels.js';
import type { Matrix } from '../../core/matrix.js';
import type { Member } from '../../core/member.js';
import { ProbabilisticClassifier } from '../../core/probabilistic.js';
import type { Rows } from '../../core/rows.js';
import type { Work } from '../../runtime/work.js';
import { DecisionTreeClassifier } from '../../tree/decision-tree-classifier.js';
import { averageBags, bagRules, fitBags, type Bags } from './bags.js';
import { baggingOptions, baggingTraits, type BaggingOptions } from './options.js';

/**
 * Fits copies of a classifier to random samples of the rows, and averages their probabilities, or their votes
 * where they have none. It lowers the variance of an unstable model.
 *
 * @example
 * new BaggingClassifier({ estimator: new LogisticRegression(), maxSamples: 0.5 }).fit(X, y).predict(X);
 */
export class BaggingClassifier<Known extends Label = Label> extends ProbabilisticClassifier<
  Known,
  BaggingOptions,
  Bags
> {
  static override readonly type: string = 'BaggingClassifier';

  readonly #pattern: Member;

  constructor(options: Partial<BaggingOptions> = {}) {
    super(options, baggingOptions());
    this.#pattern = this.options.estimator ?? new DecisionTreeClassifier();
  }

  /** @internal */
  override get traits(): Traits {
    return baggingTraits(this.#pattern, this.options);
  }

  /** The accuracy on rows that were ever left out, by the copies that did not see them; null without that option. */
  get oobScore(): number | null {
    return this.state.oobScore;
  }

  protected train(data: ClassificationData): Work<Bags> {
    return fitBags(this.#pattern, data, this.options);
  }

  protected probabilities(X: Rows, state: Bags & FittedClassifier): Work<Matrix> {
    return averageBags(X, state);
  }

  protected learnedRules(state: Bags & FittedClassifier): StateRules<Bags> {
    return bagRules(state, this.#pattern);
  }
}
