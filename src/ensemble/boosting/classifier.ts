import { classWeight, rowWeights, type ClassWeight } from '../../core/class-weight.js';
import type { ClassificationData, FittedClassifier } from '../../core/classifier.js';
import type { StateRules, Traits } from '../../core/estimator.js';
import { outputsFor, type Label } from '../../core/labels.js';
import { Matrix } from '../../core/matrix.js';
import { option } from '../../core/options.js';
import { argmaxRows, ProbabilisticClassifier } from '../../core/probabilistic.js';
import type { MatrixLike, Rows } from '../../core/rows.js';
import { oneOf } from '../../core/rules.js';
import { batchRows } from '../../core/transfer.js';
import { complete, type Work } from '../../runtime/work.js';
import { withWorkspace } from '../../runtime/workspace.js';
import { boost, boostedRules, roundsOf, type Boosted } from './boost.js';
import { classificationGoal } from './losses.js';
import { boostingOptions, type BoostingOptions } from './options.js';
import { boostedScores, stages } from './scores.js';

export interface HistGradientBoostingClassifierOptions extends BoostingOptions {
  loss: 'logLoss';
  /** Default: null. */
  classWeight: ClassWeight;
}

/** The softmax of each row. A single score is that of the second class, against 0 for the first. */
function toProbabilities({ rows, cols, data }: Matrix): Work<Matrix> {
  return withWorkspace(function* (ws) {
    const shares = new Matrix(rows, Math.max(2, cols));
    if (cols > 1) shares.data.set(data);
    else for (let i = 0; i < rows; i++) shares.data[2 * i + 1] = data[i];
    const batch = ws.block(batchRows(shares), shares.cols);
    for (let from = 0; from < rows; from += batch.rows) {
      const part = shares.data.subarray(from * batch.cols, (from + batch.rows) * batch.cols);
      ws.write(batch.address, part);
      ws.kernels.softmaxRows(batch.address, part.length / batch.cols, batch.cols);
      part.set(ws.heap.subarray(batch.address / 8, batch.address / 8 + part.length));
      yield;
    }
    return shares;
  });
}

/**
 * Gradient-boosted trees on binned features: usually the most accurate classifier for a table. Each round adds
 * a small tree that lowers the cross-entropy. It needs no scaling, and takes missing values and categories.
 *
 * @example
 * const model = new HistGradientBoostingClassifier({ categoricalFeatures: [2] }).fit(X, y);
 * model.predictProba([[5.1, null, 3]]);
 */
export class HistGradientBoostingClassifier<Known extends Label = Label> extends ProbabilisticClassifier<
  Known,
  HistGradientBoostingClassifierOptions,
  Boosted
> {
  static override readonly type = 'HistGradientBoostingClassifier';

  constructor(options: Partial<HistGradientBoostingClassifierOptions> = {}) {
    super(options, {
      loss: option(oneOf('logLoss'), 'logLoss'),
      ...boostingOptions(),
      classWeight: classWeight(),
    });
  }

  /** The rounds that were run. */
  get nIter(): number {
    return roundsOf(this.state);
  }

  /** Whether early stopping ended the fit. */
  get converged(): boolean {
    return this.state.converged;
  }

  /** Minus the mean loss of the training rows, at the start and after each round. */
  get trainScore(): Float64Array {
    return this.state.trainScore.slice();
  }

  /** The same for the rows held out; empty where none were. */
  get validationScore(): Float64Array {
    return this.state.validationScore.slice();
  }

  /** @internal */
  override get traits(): Traits {
    return { weights: true, missing: true };
  }

  /** The scores before the softmax: a column for each class, or one for the second of two. */
  decisionFunction(X: MatrixLike): Matrix {
    return complete(this.deciding(X));
  }

  /** What `predictProba` would give after each round. */
  stagedPredictProba(X: MatrixLike): Generator<Matrix, void, undefined> {
    return stages(this.rowsLikeTraining(X), this.state, (scores) => complete(toProbabilities(scores)));
  }

  /** What `predict` would give after each round. */
  stagedPredict(X: MatrixLike): Generator<this['~label'][], void, undefined> {
    const { classes } = this;
    return stages(this.rowsLikeTraining(X), this.state, (scores) =>
      Array.from(argmaxRows(complete(toProbabilities(scores))), (code) => classes[code]),
    );
  }

  /** @internal */
  deciding(X: unknown): Work<Matrix> {
    return boostedScores(this.rowsLikeTraining(X), this.state);
  }

  protected train(data: ClassificationData): Work<Boosted> {
    const goal = classificationGoal(data.classes, data.codes);
    return boost(data.X, goal, rowWeights(this.options.classWeight, data), this.options);
  }

  protected *probabilities(X: Rows, state: Boosted): Work<Matrix> {
    return yield* toProbabilities(yield* boostedScores(X, state));
  }

  protected learnedRules(state: Boosted & FittedClassifier): StateRules<Boosted> {
    return boostedRules(state, outputsFor(state.classes));
  }
}
