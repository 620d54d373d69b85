import type { Label } from '../core/labels.js';
import type { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { linearScores } from '../linear/scores.js';
import { confined, CountingNB } from './counting.js';
import { bounded, discreteOptions, logShares, type DiscreteOptions } from './discrete.js';
import type { Likelihood } from './naive-bayes.js';

export type MultinomialNBOptions = DiscreteOptions;

/**
 * Naive Bayes for counts, such as those of words: each class draws a document's words one by one, with
 * P(word | class) = (count + alpha) / (the class's total + alpha × columns).
 *
 * @example
 * new Pipeline([new CountVectorizer(), new MultinomialNB()]).fit(messages, labels).predict(['Win a prize']);
 */
export class MultinomialNB<Known extends Label = Label> extends CountingNB<Known, MultinomialNBOptions> {
  static override readonly type = 'MultinomialNB';

  constructor(options: Partial<MultinomialNBOptions> = {}) {
    super(options, discreteOptions());
  }

  /** log P(column | class), in a row for each class. */
  get featureLogProb(): Matrix {
    return logShares(this.state.featureCount, this.options.alpha);
  }

  protected counted(X: Rows): Rows {
    return confined(X, Infinity, 'but a count cannot be negative. For real numbers use GaussianNB.');
  }

  protected likelihood(): Likelihood {
    const { rows, data } = this.featureLogProb;
    const [coef, intercept] = [data.map(bounded), new Float64Array(rows)];
    return (X) => linearScores(this.counted(X), coef, intercept);
  }
}
