// Square systems, by LU with row exchanges.
import type { Matrix } from '../core/matrix.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import { duplicate, load } from '../core/transfer.js';
import type { Block } from '../runtime/block.js';
import { NumericalError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { identity, rowMagnitudes, scaleRows, unitFactor } from './blocks/arrange.js';
import { factorLu, solveLu } from './blocks/lu.js';
import { leastSingularValue } from './blocks/triangular.js';
import { compute, readRightHandSide, readSquare, result } from './operands.js';

interface Factored {
  factors: Block;
  pivots: Float64Array;
  /** The powers of two by which A's rows and columns were multiplied. */
  rowFactors: Float64Array;
  colFactors: Float64Array;
}

/** Rows and columns are first brought to one size, so that their units decide neither pivots nor singularity. */
function* factor(ws: Workspace, a: Rows): Work<Factored> {
  const factors = ws.block(a.rows, a.cols);
  yield* load(ws, a, factors);
  const rowFactors = rowMagnitudes(ws, factors).map(unitFactor);
  yield* scaleRows(ws, factors, rowFactors);
  const mark = ws.mark();
  const colFactors = rowMagnitudes(ws, yield* duplicate(ws, factors.t)).map(unitFactor);
  ws.releaseTo(mark);
  yield* scaleRows(ws, factors.t, colFactors);
  return { factors, pivots: yield* factorLu(ws, factors), rowFactors, colFactors };
}

function* solveInPlace(ws: Workspace, a: Rows, b: Block): Work<Matrix> {
  const { factors, pivots, rowFactors, colFactors } = yield* factor(ws, a);
  const least = ws.column(factors.diagonal()).includes(0)
    ? 0
    : yield* leastSingularValue(ws, factors, new Float64Array(a.rows).fill(1));
  if (least <= a.rows * Number.EPSILON) {
    throw new NumericalError(
      'A is singular, or too nearly so for 64-bit numbers. Use lstsq or pinv for the solution of least norm.',
    );
  }
  yield* scaleRows(ws, b, rowFactors);
  yield* solveLu(ws, factors, pivots, b);
  yield* scaleRows(ws, b, colFactors);
  return yield* result(ws, b);
}

/**
 * The X of A X = B, for a square A. A flat B gives a flat X.
 *
 * @example
 * solve([[0, 2], [3, 1]], [4, 5]); // Float64Array [1, 2]
 */
export function solve(A: MatrixLike, B: MatrixLike): Matrix;
export function solve(A: MatrixLike, B: ArrayLike<number>): Float64Array;
export function solve(A: MatrixLike, B: MatrixLike | ArrayLike<number>): Matrix | Float64Array {
  const a = readSquare('solve', A);
  const side = readRightHandSide(a, B);
  return compute(a.rows * (2 * a.cols + side.b.cols), function* (ws) {
    const b = ws.block(side.b.rows, side.b.cols);
    yield* load(ws, side.b, b);
    return side.shaped(yield* solveInPlace(ws, a, b));
  });
}

/** A⁻¹. To solve a system, `solve` is faster and more accurate. */
export function inverse(A: MatrixLike): Matrix {
  const a = readSquare('inverse', A);
  return compute(3 * a.rows * a.cols, function* (ws) {
    return yield* solveInPlace(ws, a, yield* identity(ws, a.rows));
  });
}

/** The determinant. One beyond the range of 64-bit numbers comes out as ±Infinity or 0. */
export function determinant(A: MatrixLike): number {
  const a = readSquare('determinant', A);
  return compute(2 * a.rows * a.cols, function* (ws) {
    const { factors, pivots, rowFactors, colFactors } = yield* factor(ws, a);
    // The powers of two are kept apart, so that only the final product can overflow.
    let mantissa = 1;
    let exponent = 0;
    for (const [k, pivot] of ws.column(factors.diagonal()).entries()) {
      if (pivot === 0) return 0;
      mantissa *= pivots[k] === k ? pivot : -pivot;
      const shrink = unitFactor(Math.abs(mantissa));
      mantissa *= shrink;
      exponent -= Math.round(Math.log2(shrink) + Math.log2(rowFactors[k]) + Math.log2(colFactors[k]));
    }
    return mantissa * 2 ** Math.floor(exponent / 2) * 2 ** Math.ceil(exponent / 2);
  });
}
