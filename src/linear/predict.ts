import { newFloats } from '../core/floats.js';
import type { Rows } from '../core/rows.js';
import { batchRows, loadBatch } from '../core/transfer.js';
import { NumericalError } from '../runtime/errors.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';

/** X coef + intercept. Rows pass through the workspace a batch at a time, so X may be of any size. */
export function linearPrediction(X: Rows, coef: Float64Array, intercept: number): Work<Float64Array> {
  return withWorkspace(function* (ws) {
    const { rows, cols } = X;
    const predictions = newFloats(rows);
    const batch = ws.block(batchRows(X), cols);
    const weights = ws.put(coef).address;
    const products = ws.floats(batch.rows);
    for (let from = 0; from < rows; from += batch.rows) {
      const count = Math.min(batch.rows, rows - from);
      loadBatch(ws, X, from, batch.rowRange(0, count));
      ws.kernels.dotRows(batch.address, cols, count, cols, weights, products);
      const { heap } = ws;
      for (let i = 0, at = products / 8; i < count; i++) {
        const prediction = heap[at + i] + intercept;
        if (prediction - prediction !== 0)
          throw new NumericalError(
            `The prediction for row ${from + i} of X is too large for 64-bit numbers.`,
          );
        predictions[from + i] = prediction;
      }
      yield progress(from + count, rows);
    }
    return predictions;
  });
}
