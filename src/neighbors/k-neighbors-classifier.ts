import type { ClassificationData, FittedClassifier } from '../core/classifier.js';
import type { StateRules, Traits } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { Matrix } from '../core/matrix.js';
import { ProbabilisticClassifier } from '../core/probabilistic.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import { rule } from '../core/rules.js';
import type { Work } from '../runtime/work.js';
import { checkEnoughRows, NEIGHBOR_TRAITS, pointsRule, remember, type Remembered } from './memory.js';
import { kNeighborsOptions, type KNeighborsOptions } from './options.js';
import { nearest, weigh, type Neighbors } from './queries.js';

export interface LabelledPoints extends Remembered {
  /** Each training row's place in `classes`. */
  codes: Int32Array;
}

/**
 * Remembers the training rows, and lets the `nNeighbors` nearest to a new row vote on its label. A tied vote goes to
 * the first class. Columns count by their size, so scale them first if their units differ.
 *
 * @example
 * new KNeighborsClassifier({ nNeighbors: 3 }).fit([[0], [1], [2], [9]], ['a', 'a', 'b', 'b']).predict([[0.5]]); // ['a']
 */
export class KNeighborsClassifier<Known extends Label = Label> extends ProbabilisticClassifier<
  Known,
  KNeighborsOptions,
  LabelledPoints
> {
  static override readonly type: string = 'KNeighborsClassifier';

  constructor(options: Partial<KNeighborsOptions> = {}) {
    super(options, kNeighborsOptions());
  }

  /** @internal */
  override get traits(): Traits {
    return NEIGHBOR_TRAITS;
  }

  /** The number of training rows. */
  get nSamplesFit(): number {
    return this.state.points.rows;
  }

  /** The nearest training rows to each row of X; with no X, to each training row among the others. */
  kneighbors(X?: MatrixLike | null, options: { nNeighbors?: number } = {}): Neighbors {
    return nearest(this.state.points, this.options, X, (table) => this.rowsLikeTraining(table), options);
  }

  protected *train({ X, codes }: ClassificationData): Work<LabelledPoints> {
    checkEnoughRows(this.options.nNeighbors, X.rows);
    return { points: yield* remember(X, this.options), codes };
  }

  protected *probabilities(
    X: Rows,
    { points, codes, classes }: LabelledPoints & FittedClassifier,
  ): Work<Matrix> {
    const shares = new Matrix(X.rows, classes.length);
    const { cols, data } = shares;
    yield* weigh(points, this.options, X, (row, ids, weights, from, to, total) => {
      for (let k = from; k < to; k++) data[row * cols + codes[ids[k]]] += weights[k];
      for (let j = 0; j < cols; j++) data[row * cols + j] /= total;
    });
    return shares;
  }

  protected learnedRules(state: LabelledPoints & FittedClassifier): StateRules<LabelledPoints> {
    return {
      points: pointsRule(state, this.options, this.options.nNeighbors),
      codes: rule(
        'an Int32Array with a class for each point',
        (codes) =>
          codes instanceof Int32Array &&
          codes.length === state.points.rows &&
          codes.every((code) => code >= 0 && code < state.classes.length),
      ),
    };
  }
}
