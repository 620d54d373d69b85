// Entry-by-entry operations. They do too little with each number to repay a copy into the workspace.
import { describe } from '../core/describe.js';
import { firstNonFinite, newFloats, peekFloats, toFiniteFloats, toFloats } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import { readRows, type MatrixLike, type Rows } from '../core/rows.js';
import { InputError } from '../runtime/errors.js';
import { overflow, shapeOf } from './operands.js';

/** An entry that is not finite makes its result so too, so the operands are checked only when a result is. */
function finished(values: Float64Array, ...operands: Rows[]): Matrix {
  if (firstNonFinite(values) < 0) return new Matrix(operands[0].rows, operands[0].cols, values);
  operands.forEach(toFiniteFloats);
  throw overflow();
}

/** `fill` writes to `out`, given the entries of A and B. */
function combine(
  call: string,
  A: unknown,
  B: unknown,
  fill: (out: Float64Array, a: Float64Array, b: Float64Array) => void,
): Matrix {
  const a = readRows('A', A);
  const b = readRows('B', B);
  if (a.rows !== b.rows || a.cols !== b.cols) {
    throw new InputError(
      `${call} needs matrices of one shape, but A is ${shapeOf(a)} and B is ${shapeOf(b)}.`,
    );
  }
  const values = newFloats(a.rows * a.cols);
  fill(values, peekFloats(a), peekFloats(b));
  return finished(values, a, b);
}

/** A + B. */
export function add(A: MatrixLike, B: MatrixLike): Matrix {
  return combine('add', A, B, (out, a, b) => {
    for (let i = 0; i < a.length; i++) out[i] = a[i] + b[i];
  });
}

/** A − B. */
export function subtract(A: MatrixLike, B: MatrixLike): Matrix {
  return combine('subtract', A, B, (out, a, b) => {
    for (let i = 0; i < a.length; i++) out[i] = a[i] - b[i];
  });
}

/** The product of A and B entry by entry. */
export function hadamard(A: MatrixLike, B: MatrixLike): Matrix {
  return combine('hadamard', A, B, (out, a, b) => {
    for (let i = 0; i < a.length; i++) out[i] = a[i] * b[i];
  });
}

/** Every entry of A times `factor`. */
export function scale(A: MatrixLike, factor: number): Matrix {
  const a = readRows('A', A);
  if (!Number.isFinite(factor))
    throw new InputError(`scale needs a finite number as its factor, and got ${describe(factor)}.`);
  const values = toFloats(a);
  for (let i = 0; i < values.length; i++) values[i] *= factor;
  return finished(values, a);
}
