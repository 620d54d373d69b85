import { rowWeights, type ClassWeight } from '../../core/class-weight.js';
import type { ClassificationData, FittedClassifier, Labelled } from '../../core/classifier.js';
import type { StateRules } from '../../core/estimator.js';
import type { Label } from '../../core/labels.js';
import { lengthOf } from '../../core/lists.js';
import { learnLabelledBatch, type PartialFitOptions } from '../../core/partial-fit.js';
import type { MatrixLike } from '../../core/rows.js';
import { InputError } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import { hyperplaneRules, LinearClassifier } from '../linear-classifier.js';
import { continueBySGD, fitBySGD, type Problem } from './fit.js';
import type { SGDOptions } from './options.js';
import { journeyRules, type Descended } from './state.js';

export interface ClassWeighted {
  /** How much each class counts. With more than two, a class's weight applies only to its own hyperplane. Default: null. */
  classWeight: ClassWeight;
}

/** What `SGDClassifier` and `Perceptron` share: all but their options. */
export abstract class StochasticClassifier<
  Known extends Label,
  Options extends ClassWeighted,
> extends LinearClassifier<Known, Options, Descended> {
  /** Runs one more epoch, on these rows. The first call needs `classes`. A call that fails changes nothing. */
  partialFit<Given extends this['~label']>(
    X: MatrixLike,
    y: ArrayLike<Given>,
    options?: PartialFitOptions<Given>,
  ): this & Labelled<Given> {
    if (this.options.classWeight === 'balanced')
      throw new InputError(
        `classWeight 'balanced' needs all rows at once. For partialFit, give each class's weight by its label.`,
      );
    learnLabelledBatch<Descended>(this, { X, y, options }, (data, earlier) =>
      continueBySGD(this.#problem(data), this.descent(), earlier),
    );
    return this as this & Labelled<Given>;
  }

  /** The options of the descent. */
  protected abstract descent(): SGDOptions;

  protected train(data: ClassificationData): Work<Descended> {
    return fitBySGD(this.#problem(data), this.descent());
  }

  protected learnedRules(state: Descended & FittedClassifier): StateRules<Descended> {
    const planes = lengthOf(state.intercept);
    return { ...hyperplaneRules(state), ...journeyRules(planes, state.nFeaturesIn, this.descent()) };
  }

  #problem(data: ClassificationData): Problem {
    const { X, classes, codes: targets, weights } = data;
    const positiveWeights = rowWeights(this.options.classWeight, data);
    if (classes.length === 2)
      return { X, targets, positives: [1], weights: positiveWeights, positiveWeights };
    return { X, targets, positives: [...classes.keys()], weights, positiveWeights };
  }
}
