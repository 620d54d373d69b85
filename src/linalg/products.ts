import type { Matrix } from '../core/matrix.js';
import { readRows, type MatrixLike } from '../core/rows.js';
import { load, unload } from '../core/transfer.js';
import { InputError } from '../runtime/errors.js';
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
  return compute((a.rows + b.cols) * a.cols + a.rows * b.cols, function* (ws) {
    const left = ws.block(a.rows, a.cols);
    const right = ws.block(b.rows, b.cols);
    yield* load(ws, a, left);
    yield* load(ws, b, right);
    return yield* result(ws, yield* product(ws, left, right));
  });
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
