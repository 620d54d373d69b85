import type { Label } from '../core/labels.js';
import type { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import type { Rows } from '../core/rows.js';
import { finite, orNull } from '../core/rules.js';
import { linearScores } from '../linear/scores.js';
import { InputError } from '../runtime/errors.js';
import { confined, CountingNB } from './counting.js';
import { bounded, discreteOptions, logShare, type DiscreteOptions } from './discrete.js';
import type { Likelihood } from './naive-bayes.js';
import { mapped, rowSums } from './tables.js';

export interface BernoulliNBOptions extends DiscreteOptions {
  /** A value above this is present. With null, X must already lie from 0 to 1. Default: 0. */
  binarize: number | null;
}

/** 1 or 0 in place of each value. One that is not finite becomes NaN, and is refused later. */
function binarize(values: Float64Array, at: number, end: number, threshold: number): Float64Array {
  for (; at < end; at++) values[at] = +(values[at] > threshold) + (values[at] - values[at]);
  return values;
}

/**
 * Naive Bayes for features that are present or absent. Unlike in `MultinomialNB`, an absence is evidence too.
 * P(present | class) = (the class's rows that have it + alpha) / (its rows + 2 alpha).
 *
 * @example
 * new BernoulliNB().fit([[1, 0], [1, 1], [0, 1], [0, 0]], ['spam', 'spam', 'ham', 'ham']).predict([[0, 1]]); // ['ham']
 */
export class BernoulliNB<Known extends Label = Label> extends CountingNB<Known, BernoulliNBOptions> {
  static override readonly type = 'BernoulliNB';

  constructor(options: Partial<BernoulliNBOptions> = {}) {
    super(options, { ...discreteOptions(), binarize: option(orNull(finite()), 0) });
  }

  /** log P(present | class) of each column, in a row for each class. */
  get featureLogProb(): Matrix {
    const { featureCount, classCount } = this.state;
    return mapped(featureCount, (count, c) => logShare(count, classCount[c], 2, this.options.alpha));
  }

  protected counted(X: Rows): Rows {
    const { rows, cols, sparse } = X;
    const threshold = this.options.binarize;
    if (threshold === null) return confined(X, 1, 'but with binarize null it must lie from 0 to 1.');
    if (sparse && threshold < 0)
      throw new InputError(
        'With binarize below 0, the zeros of a CsrMatrix would be present. Pass X.toDense().',
      );
    return {
      rows,
      cols,
      sparse: sparse && { ...sparse, data: binarize(sparse.data.slice(), 0, sparse.data.length, threshold) },
      refuse: (row, col) => X.refuse(row, col),
      copy(from, to, out, at): void {
        X.copy(from, to, out, at);
        binarize(out, at, at + (to - from) * cols, threshold);
      },
    };
  }

  /** A row starts from the score of having nothing, and each present column trades its absence for its presence. */
  protected likelihood(): Likelihood {
    const { featureCount, classCount } = this.state;
    const absent = mapped(featureCount, (count, c) =>
      bounded(logShare(Math.max(0, classCount[c] - count), classCount[c], 2, this.options.alpha)),
    );
    const coef = this.featureLogProb.data.map((present, at) => bounded(present) - absent.data[at]);
    const intercept = rowSums(absent);
    return (X) => linearScores(this.counted(X), coef, intercept);
  }
}
