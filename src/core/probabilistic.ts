import { complete, type Work } from '../runtime/work.js';
import { Classifier, type FittedClassifier } from './classifier.js';
import type { Label } from './labels.js';
import type { Matrix } from './matrix.js';
import type { MatrixLike, Rows } from './rows.js';

/** The column of the largest entry in each row; a tie goes to the first. */
export function argmaxRows({ rows, cols, data }: Matrix): Int32Array {
  const best = new Int32Array(rows);
  for (let i = 0, at = 0; i < rows; i++, at += cols) {
    let top = 0;
    for (let j = 1, largest = data[at]; j < cols; j++) {
      if (!(data[at + j] > largest)) continue;
      largest = data[at + j];
      top = j;
    }
    best[i] = top;
  }
  return best;
}

/** Replaces each entry with its natural logarithm. */
export function takeLogs(matrix: Matrix): Matrix {
  const { data } = matrix;
  for (let i = 0; i < data.length; i++) data[i] = Math.log(data[i]);
  return matrix;
}

/** A classifier that gives each class a probability, and predicts the most probable. */
export abstract class ProbabilisticClassifier<
  Known extends Label = Label,
  Options extends object = object,
  Learned extends object = object,
  Input = MatrixLike,
> extends Classifier<Known, Options, Learned, Input> {
  /** The probability of each class, in the order of `classes`, for each row. */
  predictProba(X: Input): Matrix {
    return complete(this.predictingProba(X));
  }

  /** The natural logarithms of `predictProba`. */
  predictLogProba(X: Input): Matrix {
    return takeLogs(this.predictProba(X));
  }

  /** @internal `predictProba`, as work that an outer estimator can delegate to. */
  predictingProba(X: unknown): Work<Matrix> {
    return this.probabilities(this.rowsLikeTraining(X), this.state);
  }

  protected *classify(X: Rows, state: Learned & FittedClassifier): Work<Int32Array> {
    return argmaxRows(yield* this.probabilities(X, state));
  }

  protected abstract probabilities(X: Rows, state: Learned & FittedClassifier): Work<Matrix>;
}
