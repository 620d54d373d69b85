import type { Matrix } from '../core/matrix.js';
import { readRows, type MatrixLike, type Rows } from '../core/rows.js';
import { load } from '../core/transfer.js';
import { NumericalError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { rowMagnitudes, scaleRows } from './blocks/arrange.js';
import { factorCholesky } from './blocks/cholesky.js';
import { factorQr, formQ } from './blocks/qr.js';
import { eigensystem, singularSystem, type SingularSystem } from './blocks/spectral.js';
import {
  checkSymmetric,
  compute,
  loadScaled,
  readSquare,
  result,
  unscaled,
  withoutNegativeZeros,
} from './operands.js';

/** The lower triangular L of A = L Lᵀ, for a symmetric positive definite A. */
export function cholesky(A: MatrixLike): Matrix {
  const a = readSquare('cholesky', A);
  return compute(a.rows * a.cols, function* (ws) {
    const r = ws.block(a.rows, a.cols);
    yield* load(ws, a, r);
    checkSymmetric(ws, 'cholesky', r, rowMagnitudes(ws, r));
    yield* factorCholesky(ws, r, Number.EPSILON);
    const failed = ws.column(r.diagonal()).indexOf(0);
    if (failed < 0) return yield* result(ws, r.t);
    throw new NumericalError(
      `A is not positive definite: the pivot in row ${failed} is not above 0. Add a little to the diagonal, or use eigh.`,
    );
  });
}

/** The thin A = Q R: Q has orthonormal columns, and R is upper triangular with no negative number on its diagonal. */
export function qr(A: MatrixLike): { q: Matrix; r: Matrix } {
  const a = readRows('A', A);
  return compute(a.rows * a.cols + Math.min(a.rows, a.cols) * (a.rows + a.cols), function* (ws) {
    const columns = ws.block(a.cols, a.rows);
    const factor = yield* loadScaled(ws, a, columns.t);
    const { reflectors, r } = yield* factorQr(ws, columns);
    const q = yield* formQ(ws, reflectors);
    const signs = ws.column(r.diagonal()).map((pivot) => (pivot < 0 ? -1 : 1));
    yield* scaleRows(ws, q, signs);
    yield* scaleRows(
      ws,
      r,
      signs.map((sign) => sign / factor),
    );
    return { q: withoutNegativeZeros(yield* result(ws, q.t)), r: withoutNegativeZeros(yield* result(ws, r)) };
  });
}

/** @internal The values that the SVD of a matrix of this shape needs in a workspace. */
export function svdRoom({ rows, cols }: Rows): number {
  return 2 * rows * cols + 7 * Math.min(rows, cols) ** 2;
}

/** @internal The SVD of a table of any shape: a wide one is decomposed as its transpose. */
export function* loadSingularSystem(ws: Workspace, a: Rows): Work<SingularSystem> {
  const isWide = a.cols > a.rows;
  const columns = isWide ? ws.block(a.rows, a.cols) : ws.block(a.cols, a.rows);
  const factor = yield* loadScaled(ws, a, isWide ? columns : columns.t);
  const { values, left, right } = yield* singularSystem(ws, columns);
  return { values: unscaled(values, factor), left: isWide ? right : left, right: isWide ? left : right };
}

/**
 * The thin singular value decomposition A = U diag(s) Vᵀ, with s descending.
 *
 * @example
 * svd([[3, 0], [0, -4]]).s; // Float64Array [4, 3]
 */
export function svd(A: MatrixLike): { u: Matrix; s: Float64Array; v: Matrix } {
  const a = readRows('A', A);
  return compute(svdRoom(a), function* (ws) {
    const { values, left, right } = yield* loadSingularSystem(ws, a);
    return { u: yield* result(ws, left.t), s: values, v: yield* result(ws, right.t) };
  });
}

/** The eigenvalues of a symmetric matrix, ascending, and its orthonormal eigenvectors as columns. */
export function eigh(A: MatrixLike): { values: Float64Array; vectors: Matrix } {
  const a = readSquare('eigh', A);
  return compute(4 * a.rows * a.cols, function* (ws) {
    const block = ws.block(a.rows, a.cols);
    const factor = yield* loadScaled(ws, a, block);
    const largest = ws.kernels.magnitude(block.address, a.rows * a.cols);
    checkSymmetric(ws, 'eigh', block, new Float64Array(a.rows).fill(largest));
    const { values, vectors } = yield* eigensystem(ws, block);
    return { values: unscaled(values, factor), vectors: yield* result(ws, vectors.t) };
  });
}
