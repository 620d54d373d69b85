import { Classifier, type FittedClassifier } from '../core/classifier.js';
import type { StateRules, Traits } from '../core/estimator.js';
import { outputsFor, type Label } from '../core/labels.js';
import { Matrix, matrixOf } from '../core/matrix.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import { floats } from '../core/rules.js';
import { complete, type Work } from '../runtime/work.js';
import { highestScores, linearScores, LINEAR_TRAITS } from './scores.js';
import type { Convergence } from './solver/trajectory.js';

export interface Hyperplanes {
  /** A row for each class; for two classes one row, which scores the second. */
  coef: Matrix;
  intercept: Float64Array;
}

export function hyperplaneRules({ classes, nFeaturesIn }: FittedClassifier): StateRules<Hyperplanes> {
  const outputs = outputsFor(classes);
  return { coef: matrixOf(outputs, nFeaturesIn), intercept: floats(outputs) };
}

/** A classifier that gives each class a linear score, and predicts the highest. */
export abstract class LinearClassifier<
  Known extends Label,
  Options extends object,
  Learned extends Hyperplanes & Convergence,
> extends Classifier<Known, Options, Learned> {
  /** The weight of each feature: a row for each class, or one row for two classes. */
  get coef(): Matrix {
    return Matrix.from(this.state.coef);
  }

  get intercept(): Float64Array {
    return this.state.intercept.slice();
  }

  /** Whether the solver met `tol` within `maxIter` steps. */
  get converged(): boolean {
    return this.state.converged;
  }

  /** The number of steps taken. */
  get nIter(): number {
    return this.state.nIter;
  }

  /** @internal */
  override get traits(): Traits {
    return LINEAR_TRAITS;
  }

  /** The score of each class for each row. For two classes there is one column, positive for the second. */
  decisionFunction(X: MatrixLike): Matrix {
    return complete(this.deciding(X));
  }

  /** @internal */
  deciding(X: unknown): Work<Matrix> {
    const { coef, intercept } = this.state;
    return linearScores(this.rowsLikeTraining(X), coef.data, intercept);
  }

  protected *classify(X: Rows, { coef, intercept }: Hyperplanes): Work<Int32Array> {
    if (coef.rows > 1) return yield* highestScores(X, coef.data, intercept);
    const scores = yield* linearScores(X, coef.data, intercept);
    const codes = new Int32Array(scores.rows);
    for (let i = 0; i < codes.length; i++) codes[i] = Number(this.isSecondClass(scores.data[i]));
    return codes;
  }

  protected isSecondClass(score: number): boolean {
    return score > 0;
  }
}
