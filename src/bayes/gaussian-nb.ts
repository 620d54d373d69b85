import type { ClassificationData } from '../core/classifier.js';
import type { Fitted, StateRules } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { matrixOf, type Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import { nonNegative } from '../core/rules.js';
import type { Work } from '../runtime/work.js';
import { gaussianLikelihood } from './densities.js';
import { emptyMoments, measureClasses, overallDeviations, pool, type Moments } from './moments.js';
import { NaiveBayes, priorsOption, type ClassCounts, type Likelihood } from './naive-bayes.js';
import { amountsOf, mapped } from './tables.js';

export interface GaussianNBOptions {
  /** P(class), in the order of `classes`, in place of their shares of the rows. Default: null. */
  priors: ArrayLike<number> | null;
  /** The share of each column's variance over all rows that is added to its variance in each class. Default: 1e-9. */
  varSmoothing: number;
}

/**
 * Naive Bayes for real numbers: within a class, each column is normal, with its own mean and variance. The units of
 * a column make no difference, and a constant column is ignored.
 *
 * @example
 * new GaussianNB().fit([[150], [160], [180], [190]], ['short', 'short', 'tall', 'tall']).predict([[175]]); // ['tall']
 */
export class GaussianNB<Known extends Label = Label> extends NaiveBayes<Known, GaussianNBOptions, Moments> {
  static override readonly type = 'GaussianNB';

  constructor(options: Partial<GaussianNBOptions> = {}) {
    super(options, { priors: priorsOption(), varSmoothing: option(nonNegative(), 1e-9) });
  }

  /** The mean of each column, in a row for each class. */
  get theta(): Matrix {
    const { origin, offset } = this.state;
    return mapped(origin, (start, c, j) => start + offset.get(c, j));
  }

  /** The variance of each column, `epsilon` included, in a row for each class. */
  get var(): Matrix {
    const { epsilon } = this;
    return mapped(this.state.deviation, (spread, _, j) => spread ** 2 + epsilon[j]);
  }

  /** What smoothing adds to the variances of each column. */
  get epsilon(): Float64Array {
    const { state, options } = this;
    return overallDeviations(state, state.classCount).map((spread) => options.varSmoothing * spread * spread);
  }

  protected priorWeights(classCount: Float64Array): ArrayLike<number> {
    return this.options.priors ?? classCount;
  }

  protected *update(
    data: ClassificationData,
    earlier: (Moments & ClassCounts) | null,
    added: Float64Array,
  ): Work<Moments> {
    const batch = yield* measureClasses(data, added);
    const whole = emptyMoments(added.length, data.X.cols);
    added.forEach((weight, c) => {
      const before = earlier?.classCount[c] ?? 0;
      if (earlier) pool([whole, c, 0], [earlier, c, before]);
      pool([whole, c, before], [batch, c, weight]);
    });
    return whole;
  }

  protected likelihood(state: Moments & ClassCounts): Likelihood {
    return gaussianLikelihood(state, this.options.varSmoothing);
  }

  protected sumRules(classes: number, { nFeaturesIn }: Fitted): StateRules<Moments> {
    const numbers = matrixOf(classes, nFeaturesIn);
    return { origin: numbers, offset: numbers, deviation: amountsOf(classes, nFeaturesIn) };
  }
}
