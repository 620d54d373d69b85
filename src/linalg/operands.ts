// How the public functions take their arguments in and hand their results back.
import { isList } from '../core/describe.js';
import type { Matrix } from '../core/matrix.js';
import { readColumn, readRows, type Rows } from '../core/rows.js';
import { load, unload } from '../core/transfer.js';
import type { Block } from '../runtime/block.js';
import { InputError, NumericalError, overflowError } from '../runtime/errors.js';
import { complete, type Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';
import { scaleAll, unitFactor } from './blocks/arrange.js';

export function shapeOf({ rows, cols }: Rows): string {
  return `${rows} x ${cols}`;
}

/** Runs `body` in a workspace, once sure that `values` numbers will fit. */
export function compute<Result>(values: number, body: (ws: Workspace) => Work<Result>): Result {
  return complete(
    withWorkspace((ws) => {
      ws.expect(values);
      return body(ws);
    }),
  );
}

export function readSquare(call: string, input: unknown): Rows {
  const a = readRows('A', input);
  if (a.rows === a.cols) return a;
  throw new InputError(
    `${call} needs a square matrix, and A is ${shapeOf(a)}. For other shapes there are lstsq, pinv, qr and svd.`,
  );
}

export interface RightHandSide {
  b: Rows;
  /** Gives a solution the form that B came in: a flat list for a flat list. */
  shaped(solution: Matrix): Matrix | Float64Array;
}

export function readRightHandSide(a: Rows, input: unknown): RightHandSide {
  const isFlat = isList(input) && !isList(input[0]);
  const b = isFlat ? readColumn('B', input) : readRows('B', input);
  if (b.rows !== a.rows)
    throw new InputError(`A is ${shapeOf(a)} and B is ${shapeOf(b)}. They need the same number of rows.`);
  return { b, shaped: (solution) => (isFlat ? solution.data : solution) };
}

/** Loads `source`, scaled by a power of two so that no square overflows or vanishes. Returns that factor. */
export function* loadScaled(ws: Workspace, source: Rows, target: Block): Work<number> {
  const largest = yield* load(ws, source, target);
  const factor = largest > 1e-10 && largest < 1e10 ? 1 : unitFactor(largest);
  yield* scaleAll(ws, target, factor);
  return factor;
}

/** Entries that mirror each other may differ by this share of their scale, as rounding leaves them. */
const ASYMMETRY = 1e-8;

/** The scale of entry (i, j) is the geometric mean of scales[i] and scales[j]. */
export function checkSymmetric(ws: Workspace, call: string, a: Block, scales: Float64Array): void {
  const { heap } = ws;
  const n = a.rows;
  const start = a.address >>> 3;
  const roots = scales.map(Math.sqrt);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < i; j++) {
      if (Math.abs(heap[start + i * n + j] - heap[start + j * n + i]) <= ASYMMETRY * roots[i] * roots[j])
        continue;
      throw new InputError(
        `${call} needs a symmetric matrix, but A at row ${i}, column ${j} differs from A at row ${j}, column ${i}.`,
      );
    }
  }
}

export function overflow(): NumericalError {
  return overflowError('The result', 'Scale the input down.');
}

/** Copies a result out, refusing one that overflowed. */
export function* result(ws: Workspace, block: Block): Work<Matrix> {
  const stored = block.colStep === 1 ? block : block.t;
  const [runs, length] = stored.isDense ? [1, stored.rows * stored.cols] : [stored.rows, stored.cols];
  for (let i = 0; i < runs; i++)
    if (Number.isNaN(ws.kernels.magnitude(stored.at(i), length))) throw overflow();
  return yield* unload(ws, block);
}

/** Reflections flip signs, and −0 would surprise whoever prints or compares the result. */
export function withoutNegativeZeros(matrix: Matrix): Matrix {
  const { data } = matrix;
  for (let i = 0; i < data.length; i++) data[i] += 0;
  return matrix;
}

/** Undoes the scaling of `loadScaled` on singular values or eigenvalues. */
export function unscaled(values: Float64Array, factor: number): Float64Array {
  const original = values.map((value) => value / factor);
  if (original.every(Number.isFinite)) return original;
  throw overflow();
}
