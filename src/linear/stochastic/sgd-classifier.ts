import { classWeight } from '../../core/class-weight.js';
import type { Label } from '../../core/labels.js';
import { sumOf } from '../../core/lists.js';
import { Matrix } from '../../core/matrix.js';
import { offer, offerProbabilities, refuseProbabilities } from '../../core/offer.js';
import type { MatrixLike } from '../../core/rows.js';
import type { Work } from '../../runtime/work.js';
import { logProbabilities, probabilities } from '../links.js';
import { checkSchedule, MARGIN_LOSSES, REGRESSION_LOSSES, sgdOptions, type SGDOptions } from './options.js';
import { StochasticClassifier, type ClassWeighted } from './stochastic-classifier.js';

export interface SGDClassifierOptions extends SGDOptions, ClassWeighted {}

/** Under the modified Huber loss a score from −1 to 1 estimates 2p − 1 (Zhang, 2004). */
function clippedProbabilities({ rows, cols, data }: Matrix): Matrix {
  const ofScore = (score: number): number => (Math.max(-1, Math.min(1, score)) + 1) / 2;
  const result = new Matrix(rows, Math.max(2, cols));
  for (let i = 0; i < rows; i++) {
    const shares =
      cols === 1
        ? Float64Array.of(ofScore(-data[i]), ofScore(data[i]))
        : data.subarray(i * cols, (i + 1) * cols).map(ofScore);
    const total = sumOf(shares);
    for (let j = 0; j < shares.length; j++)
      result.data[i * shares.length + j] = total > 0 ? shares[j] / total : 1 / cols;
  }
  return result;
}

/**
 * A linear classifier learned one row at a time, which suits very many rows, sparse ones, and streams. It
 * minimises the mean loss plus the penalty: `'hinge'` gives a linear SVM, and `'logLoss'` logistic
 * regression. Several classes are each told from the rest. Standardise the features first.
 *
 * @example
 * const model = new SGDClassifier().partialFit([[-1], [1]], ['no', 'yes'], { classes: ['no', 'yes'] });
 * model.predict([[2]]); // ['yes']
 */
export class SGDClassifier<Known extends Label = Label> extends StochasticClassifier<
  Known,
  SGDClassifierOptions
> {
  static override readonly type: string = 'SGDClassifier';

  /** The probability of each class for each row. It needs the loss `'logLoss'` or `'modifiedHuber'`. */
  declare readonly predictProba: (X: MatrixLike) => Matrix;
  /** The natural logarithms of `predictProba`, with the same losses. */
  declare readonly predictLogProba: (X: MatrixLike) => Matrix;

  constructor(options: Partial<SGDClassifierOptions> = {}) {
    super(options, {
      ...sgdOptions([...MARGIN_LOSSES, ...REGRESSION_LOSSES], { learningRate: 'optimal', powerT: 0.5 }),
      classWeight: classWeight(),
    });
    checkSchedule(this.type, this.options, 'hinge');
    const { loss } = this.options;
    if (loss === 'logLoss')
      offer(this, {
        predictLogProba: (X: MatrixLike): Matrix => logProbabilities(this.decisionFunction(X), 'ovr'),
      });
    if (loss === 'logLoss' || loss === 'modifiedHuber')
      offerProbabilities(this, (X) => this.#predictingProba(X));
    else refuseProbabilities(this, `loss: 'logLoss' or 'modifiedHuber'`);
  }

  *#predictingProba(X: unknown): Work<Matrix> {
    const scores = yield* this.deciding(X);
    return this.options.loss === 'logLoss' ? probabilities(scores, 'ovr') : clippedProbabilities(scores);
  }

  protected descent(): SGDOptions {
    return this.options;
  }
}
