// Square systems, by LU with row exchanges.
import type { Matrix } from '../core/matrix.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import { duplicate, load } from '../core/transfer.js';
import type { Block } from '../runtime/block.js';
import { NumericalError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { addInto, identity, rowMagnitudes, scaleRows, unitFactor } from './blocks/arrange.js';
import { factorLu, solveLu } from './blocks/lu.js';
import { addProduct } from './blocks/multiply.js';
import { irregular, leastSingularValue } from './blocks/triangular.js';
import { compute, readRightHandSide, readSquare, result } from './operands.js';

interface Factored {
  /** A after scaling, and its L and U. */
  scaled: Block;
  factors: Block;
  pivots: Float64Array;
  /** The powers of two by which A's rows and columns were multiplied. */
  rowFactors: Float64Array;
  colFactors: Float64Array;
}

/**
 * Rows and columns are first brought to one size, so that their units decide neither pivots nor singularity.
 * `units`, where given, is a first scaling of the columns.
 */
function* factor(ws: Workspace, a: Rows, units?: Float64Array): Work<Factored> {
  const scaled = ws.block(a.rows, a.cols);
  yield* load(ws, a, scaled);
  if (units) yield* scaleRows(ws, scaled.t, units);
  const rowFactors = rowMagnitudes(ws, scaled).map(unitFactor);
  yield* scaleRows(ws, scaled, rowFactors);
  const mark = ws.mark();
  const balance = rowMagnitudes(ws, yield* duplicate(ws, scaled.t)).map(unitFactor);
  ws.releaseTo(mark);
  yield* scaleRows(ws, scaled.t, balance);
  const colFactors = units ? balance.map((value, j) => value * units[j]) : balance;
  const factors = yield* duplicate(ws, scaled);
  return { scaled, factors, pivots: yield* factorLu(ws, factors), rowFactors, colFactors };
}

/** Scalings tried before a matrix is called singular. */
const ATTEMPTS = 3;

/**
 * Where A has many zeros, rows and columns of one size can still hide a poor choice of units. The sizes of a
 * typical solution are a better one (Skeel, 1979), and no choice makes a singular matrix look regular.
 */
function* factorRegular(ws: Workspace, a: Rows): Work<Factored> {
  const mark = ws.mark();
  let units: Float64Array | undefined;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const factored = yield* factor(ws, a, units);
    const { factors, pivots, colFactors } = factored;
    if (ws.column(factors.diagonal()).includes(0)) break;
    const least = yield* leastSingularValue(ws, factors, new Float64Array(a.rows).fill(1));
    if (least > a.rows * Number.EPSILON) return factored;

    const probe = ws.put(irregular(a.rows));
    yield* solveLu(ws, factors, pivots, probe);
    units = ws.column(probe).map((value, j) => colFactors[j] / unitFactor(Math.abs(value)));
    if (!units.every(Number.isFinite)) break;
    ws.releaseTo(mark);
  }
  throw new NumericalError(
    'A is singular, or too nearly so for 64-bit numbers. Use lstsq or pinv for the solution of least norm.',
  );
}

/** Up to this many columns of B, a step of refinement costs little beside the factoring. It repairs poor pivots. */
const MOST_REFINED = 16;

function* solveInPlace(ws: Workspace, a: Rows, b: Block): Work<Matrix> {
  const { scaled, factors, pivots, rowFactors, colFactors } = yield* factorRegular(ws, a);
  yield* scaleRows(ws, b, rowFactors);
  const residual = b.cols <= MOST_REFINED ? yield* duplicate(ws, b) : null;
  yield* solveLu(ws, factors, pivots, b);
  if (residual) {
    yield* addProduct(ws, scaled, b, residual, -1);
    yield* solveLu(ws, factors, pivots, residual);
    yield addInto(ws, residual, b);
  }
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
