// The symmetric eigenproblem and the singular value decomposition: reduce to a band by reflections,
// then to a diagonal by rotations. Vectors are rows throughout. Input should have a norm near 1.
import { copy } from '../../core/transfer.js';
import type { Block } from '../../runtime/block.js';
import { NumericalError } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { identity, indices, pickRows, scaleRows, zeros } from './arrange.js';
import { applyQ, factorQr, reflectRows } from './qr.js';

/** Sweeps logged before they are applied to the vectors. */
const SWEEPS_AT_ONCE = 32;
/** About two are usual. */
const MOST_SWEEPS_PER_VALUE = 60;

export interface Eigensystem {
  /** Ascending. */
  values: Float64Array;
  vectors: Block;
}

/** Decomposes the dense symmetric A, given by its upper triangle, overwriting it. */
export function* eigensystem(ws: Workspace, a: Block): Work<Eigensystem> {
  const n = a.rows;
  const band = ws.floats(3 * n);
  const reflectors = yield* zeros(ws, n, n);
  for (let k = 0; k < n; k++) {
    ws.kernels.tridiagonalizeStep(k, a.address, n, band, reflectors.address);
    yield;
  }
  const vectors = yield* basisFrom(ws, reflectors, 1);
  const values = yield* diagonalize(ws, band, [vectors]);
  const order = indices(n).sort((i, j) => values[i] - values[j]);
  return { values: Float64Array.from(order, (i) => values[i]), vectors: yield* pickRows(ws, vectors, order) };
}

export interface SingularSystem {
  /** Descending. */
  values: Float64Array;
  left: Block;
  right: Block;
}

/** The thin SVD of a matrix that is not wide, whose columns are the rows of `columns`, overwriting them. */
export function* singularSystem(ws: Workspace, columns: Block): Work<SingularSystem> {
  if (columns.rows === columns.cols && columns.isDense) {
    const { values, left, right } = yield* squareSingularSystem(ws, columns);
    return { values, left: right, right: left };
  }
  const { reflectors, r } = yield* factorQr(ws, columns);
  const square = yield* squareSingularSystem(ws, r);
  const left = yield* zeros(ws, columns.rows, columns.cols);
  yield copy(ws, square.left, left.colRange(0, r.rows));
  // As one panel the reflectors meet only the filled columns, which on a tall matrix saves a quarter of the work.
  yield* left.cols > 4 * r.rows
    ? reflectRows(ws, reflectors, left, 'last to first', r.rows)
    : applyQ(ws, reflectors, left);
  return { ...square, left };
}

/** The SVD of the dense square A, overwriting it. */
export function* squareSingularSystem(ws: Workspace, a: Block): Work<SingularSystem> {
  const n = a.rows;
  const band = ws.floats(3 * n);
  const leftReflectors = yield* zeros(ws, n, n);
  const rightReflectors = yield* zeros(ws, n, n);
  for (let k = 0; k < n; k++) {
    ws.kernels.bidiagonalizeStep(k, a.address, n, band, leftReflectors.address, rightReflectors.address);
    yield;
  }
  const left = yield* basisFrom(ws, leftReflectors, 0);
  const right = yield* basisFrom(ws, rightReflectors, 1);
  const signed = yield* diagonalize(ws, band, [left, right]);
  yield* scaleRows(
    ws,
    right,
    signed.map((value) => (value < 0 ? -1 : 1)),
  );
  const order = indices(n).sort((i, j) => Math.abs(signed[j]) - Math.abs(signed[i]));
  const values = Float64Array.from(order, (i) => Math.abs(signed[i]));
  return { values, left: yield* pickRows(ws, left, order), right: yield* pickRows(ws, right, order) };
}

/** The product of reflectors that start `offset` places right of the diagonal, with rows padded for rotating. */
function* basisFrom(ws: Workspace, reflectors: Block, offset: number): Work<Block> {
  const n = reflectors.rows;
  // An odd number of cache lines in a row spreads a strip over all the sets of the cache.
  const basis = (yield* identity(ws, n, 8 * (Math.ceil(n / 8) | 1))).colRange(0, n);
  yield* applyQ(ws, reflectors.part(0, offset, n - offset), basis.part(offset, offset), 'identity');
  return basis;
}

/** Rotates the band to a diagonal, and the bases with it: one for a tridiagonal band, two for a bidiagonal one. */
function* diagonalize(ws: Workspace, band: number, bases: Block[]): Work<Float64Array> {
  const n = bases[0].rows;
  const logs = bases.map(() => ws.floats(2 * n * SWEEPS_AT_ONCE));
  for (let done = 0; done <= MOST_SWEEPS_PER_VALUE * n; done += SWEEPS_AT_ONCE) {
    const sweeps = ws.kernels.sweepBand(band, n, SWEEPS_AT_ONCE, logs[0], logs.at(1) ?? 0);
    for (const [side, basis] of bases.entries()) {
      yield ws.each(
        'replaySweeps',
        { count: Math.ceil(n / 8), cost: 24 * n * sweeps },
        basis.address,
        basis.rowStep,
        n,
        logs[side],
        sweeps,
      );
    }
    if (sweeps < SWEEPS_AT_ONCE) return ws.read(band, n);
  }
  throw new NumericalError(
    'The decomposition did not converge. This is a bug in thetaml: please report it, with the matrix.',
  );
}
