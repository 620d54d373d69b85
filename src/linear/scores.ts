// The linear part of every linear model's prediction.
import type { Traits } from '../core/estimator.js';
import { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import type { SparseParts } from '../core/sparse.js';
import { batchRows, loadBatch } from '../core/transfer.js';
import { NumericalError } from '../runtime/errors.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';

export const LINEAR_TRAITS: Traits = { weights: true, sparse: true };

/** X coefᵀ + intercept, where `coef` holds a row of X.cols weights for each intercept. */
export function linearScores(X: Rows, coef: Float64Array, intercept: ArrayLike<number>): Work<Matrix> {
  return X.sparse ? sparseScores(X.sparse, coef, intercept) : denseScores(X, coef, intercept);
}

function checked(score: number, row: number): number {
  if (score - score === 0) return score;
  throw new NumericalError(`The prediction for row ${row} of X is too large for 64-bit numbers.`);
}

/** Rows pass through the workspace a batch at a time, so X may be of any size. */
function denseScores(X: Rows, coef: Float64Array, intercept: ArrayLike<number>): Work<Matrix> {
  return withWorkspace(function* (ws) {
    const { rows, cols } = X;
    const outputs = intercept.length;
    const scores = new Matrix(rows, outputs);
    const batch = ws.block(batchRows(X), cols);
    const weights = ws.floats(coef.length + batch.rows);
    const products = weights + 8 * coef.length;
    ws.write(weights, coef);
    for (let from = 0; from < rows; from += batch.rows) {
      if (from > 0) yield progress(from, rows);
      const count = Math.min(batch.rows, rows - from);
      loadBatch(ws, X, from, batch.rowRange(0, count));
      const { heap } = ws;
      for (let k = 0; k < outputs; k++) {
        ws.kernels.dotRows(batch.address, cols, count, cols, weights + 8 * k * cols, products);
        for (let i = 0; i < count; i++)
          scores.data[(from + i) * outputs + k] = checked(heap[products / 8 + i] + intercept[k], from + i);
      }
    }
    return scores;
  });
}

/** Stored values scored between two chances to pause. */
const SPARSE_BATCH = 100_000;

/** Each stored value is used once, and few of the weights at all: neither repays a copy into the workspace. */
function* sparseScores(
  { rows, cols, data, indices, indptr }: SparseParts,
  coef: Float64Array,
  intercept: ArrayLike<number>,
): Work<Matrix> {
  const outputs = intercept.length;
  const scores = new Matrix(rows, outputs);
  for (let i = 0, pause = SPARSE_BATCH; i < rows; i++) {
    if (indptr[i] > pause) {
      pause = indptr[i] + SPARSE_BATCH;
      yield progress(i, rows);
    }
    for (let k = 0; k < outputs; k++) {
      let sum = 0;
      for (let at = indptr[i], end = indptr[i + 1]; at < end; at++)
        sum += data[at] * coef[k * cols + indices[at]];
      scores.data[i * outputs + k] = checked(sum + intercept[k], i);
    }
  }
  return scores;
}
