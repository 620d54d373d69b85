import type { Matrix } from '../core/matrix.js';
import { readRows, type MatrixLike, type Rows } from '../core/rows.js';
import { batchRows, load, loadBatch, unload } from '../core/transfer.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { product } from './blocks/multiply.js';
import { compute, result, shapeOf } from './operands.js';

/**
 * The matrix product A B.
 *
 * @example
 * matmul([[1, 2]], [[3], [4]]).toArray(); // [[11]]
 */
export function matmul(A: MatrixLike, B: MatrixLike): Matrix {
  const a = readRows('A', A);
  const b = readRows('B', B);
  if (a.cols !== b.rows) {
    throw new InputError(
      `matmul needs as many columns in A as rows in B, but A is ${shapeOf(a)} and B is ${shapeOf(b)}.`,
    );
  }
  if (b.cols === 1) return compute(a.rows + 2 * a.cols, (ws) => timesVector(ws, a, b));
  return compute((a.rows + b.cols) * a.cols + a.rows * b.cols, function* (ws) {
    const left = ws.block(a.rows, a.cols);
    const right = ws.block(b.rows, b.cols);
    yield* load(ws, a, left);
    yield* load(ws, b, right);
    return yield* result(ws, yield* product(ws, left, right));
  });
}

/** Each entry of A is used once, so A streams through the cache and is never held whole. */
function* timesVector(ws: Workspace, a: Rows, b: Rows): Work<Matrix> {
  const vector = ws.block(b.rows, 1);
  const out = ws.block(a.rows, 1);
  const staging = ws.block(batchRows(a), a.cols);
  yield* load(ws, b, vector);
  for (let from = 0; from < a.rows; from += staging.rows) {
    const batch = staging.rowRange(0, Math.min(staging.rows, a.rows - from));
    loadBatch(ws, a, from, batch);
    ws.kernels.dotRows(batch.address, a.cols, batch.rows, a.cols, vector.address, out.at(from));
  }
  return yield* result(ws, out);
}

/** Aᵀ. */
export function transpose(A: MatrixLike): Matrix {
  const a = readRows('A', A);
  return compute(a.rows * a.cols, function* (ws) {
    const columns = ws.block(a.cols, a.rows);
    yield* load(ws, a, columns.t);
    return yield* unload(ws, columns);
  });
}
