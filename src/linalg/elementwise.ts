// Entry-by-entry operations. They do too little with each number to repay a copy into the workspace.
import { describe } from '../core/describe.js';
import { firstNonFinite, toFiniteFloats } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import { readRows, type MatrixLike, type Rows } from '../core/rows.js';
import { InputError } from '../runtime/errors.js';
import { overflow, shapeOf } from './operands.js';

function finished({ rows, cols }: Rows, values: Float64Array): Matrix {
  if (firstNonFinite(values) >= 0) throw overflow();
  return new Matrix(rows, cols, values);
}

/** `update` rewrites a copy of A's entries, given B's. */
function combine(
  call: string,
  A: unknown,
  B: unknown,
  update: (a: Float64Array, b: Float64Array) => void,
): Matrix {
  const a = readRows('A', A);
  const b = readRows('B', B);
  if (a.rows !== b.rows || a.cols !== b.cols) {
    throw new InputError(
      `${call} needs matrices of one shape, but A is ${shapeOf(a)} and B is ${shapeOf(b)}.`,
    );
  }
  const values = toFiniteFloats(a);
  update(values, toFiniteFloats(b));
  return finished(a, values);
}

/** A + B. */
export function add(A: MatrixLike, B: MatrixLike): Matrix {
  return combine('add', A, B, (a, b) => {
    for (let i = 0; i < a.length; i++) a[i] += b[i];
  });
}

/** A − B. */
export function subtract(A: MatrixLike, B: MatrixLike): Matrix {
  return combine('subtract', A, B, (a, b) => {
    for (let i = 0; i < a.length; i++) a[i] -= b[i];
  });
}

/** The product of A and B entry by entry. */
export function hadamard(A: MatrixLike, B: MatrixLike): Matrix {
  return combine('hadamard', A, B, (a, b) => {
    for (let i = 0; i < a.length; i++) a[i] *= b[i];
  });
}

/** Every entry of A times `factor`. */
export function scale(A: MatrixLike, factor: number): Matrix {
  const a = readRows('A', A);
  if (!Number.isFinite(factor))
    throw new InputError(`scale needs a finite number as its factor, and got ${describe(factor)}.`);
  const values = toFiniteFloats(a);
  for (let i = 0; i < values.length; i++) values[i] *= factor;
  return finished(a, values);
}
