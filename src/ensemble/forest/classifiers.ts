import { rowWeights } from '../../core/class-weight.js';
import type { ClassificationData, FittedClassifier } from '../../core/classifier.js';
import type { StateRules, Traits } from '../../core/estimator.js';
import type { Label } from '../../core/labels.js';
import { lengthOf } from '../../core/lists.js';
import type { Matrix } from '../../core/matrix.js';
import { ProbabilisticClassifier } from '../../core/probabilistic.js';
import type { Rows } from '../../core/rows.js';
import type { Work } from '../../runtime/work.js';
import { TREE_TRAITS } from '../../tree/fitted.js';
import { averageTrees } from '../average.js';
import { forestRules, growForest, type Forest, type Weighing } from './grow-forest.js';
import {
  checkSampling,
  forestClassifierOptions,
  type ForestClassifierOptions,
  type Splitter,
} from './options.js';

/** Many varied trees, whose class shares are averaged. */
export abstract class ForestClassifier<Known extends Label> extends ProbabilisticClassifier<
  Known,
  ForestClassifierOptions,
  Forest
> {
  readonly #splitter: Splitter;

  protected constructor(options: Partial<ForestClassifierOptions>, splitter: Splitter) {
    super(options, forestClassifierOptions(splitter));
    checkSampling(this.type, this.options);
    this.#splitter = splitter;
  }

  /** @internal */
  override get traits(): Traits {
    return TREE_TRAITS;
  }

  /** Each feature's share of the impurity that the splits remove, averaged over the trees. */
  get featureImportances(): Float64Array {
    return this.state.importances.slice();
  }

  /** The accuracy on rows that were ever left out, by the trees that did not see them; null without that option. */
  get oobScore(): number | null {
    return this.state.oobScore;
  }

  protected train(data: ClassificationData): Work<Forest> {
    return growForest(data, { ...this.options, splitter: this.#splitter }, weighing(this.options, data));
  }

  protected probabilities(X: Rows, { trees }: Forest): Work<Matrix> {
    return averageTrees(trees, X);
  }

  protected learnedRules(state: Forest & FittedClassifier): StateRules<Forest> {
    return forestRules(state, lengthOf(state.classes));
  }
}

function weighing({ classWeight, bootstrap }: ForestClassifierOptions, data: ClassificationData): Weighing {
  if (classWeight !== 'balancedSubsample') return { weights: rowWeights(classWeight, data) };
  if (!bootstrap) return { weights: rowWeights('balanced', data) };
  return { weights: data.weights, reweigh: (counts) => rowWeights('balanced', { ...data, weights: counts }) };
}

/**
 * Breiman's random forest: each tree grows on its own sample of the rows, and each node searches its own sample
 * of the features. The trees' errors differ, so their average has much less variance than any one of them.
 *
 * @example
 * new RandomForestClassifier({ oobScore: true }).fit(X, y).oobScore;
 */
export class RandomForestClassifier<Known extends Label = Label> extends ForestClassifier<Known> {
  static override readonly type: string = 'RandomForestClassifier';

  constructor(options: Partial<ForestClassifierOptions> = {}) {
    super(options, 'best');
  }
}

/**
 * A forest of extremely randomised trees: each node tries one random threshold for each feature that it draws.
 * Its boundaries are smoother than a random forest's.
 *
 * @example
 * new ExtraTreesClassifier().fit(X, y).predict(X);
 */
export class ExtraTreesClassifier<Known extends Label = Label> extends ForestClassifier<Known> {
  static override readonly type: string = 'ExtraTreesClassifier';

  constructor(options: Partial<ForestClassifierOptions> = {}) {
    super(options, 'random');
  }
}
