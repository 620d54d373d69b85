// The leading eigenvectors of a symmetric matrix with no negative eigenvalue, known only by its products: block
// Lanczos from a random start, restarted from the best vectors so far (Wu and Simon, 2000). Vectors are rows.
import { Random } from '../core/random.js';
import { copy, duplicate } from '../core/transfer.js';
import { rowMagnitudes } from '../linalg/blocks/arrange.js';
import { addProduct, product } from '../linalg/blocks/multiply.js';
import { factorQr, formQ } from '../linalg/blocks/qr.js';
import { eigensystem } from '../linalg/blocks/spectral.js';
import type { Block } from '../runtime/block.js';
import { progress, warning, type Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';

/** Vectors multiplied at a time. */
const WIDTH = 8;
const MOST_STEPS = 10_000;
/** An eigenvalue below this share of the largest has lost too many digits to rounding. */
const RESOLVED = 1e-5;
/** Stands in for the size of a matrix of zeros. */
const TINY = 1e-100;

export interface Search {
  /** The residual allowed to each vector, as a share of its eigenvalue. */
  tol: number;
  randomState: number;
}

export interface Leading {
  /** Descending. */
  values: Float64Array;
  vectors: Block;
  nIter: number;
  converged: boolean;
}

export interface Operator {
  size: number;
  multiply: (vectors: Block) => Work<Block>;
  /** Eigenvalues below this share of the largest are nothing but the rounding of the products. */
  rounding: number;
}

/** Makes the rows orthonormal, and returns the R by which they make up what they were. */
export function* orthonormalize(ws: Workspace, rows: Block): Work<Block> {
  const { reflectors, r } = yield* factorQr(ws, rows);
  yield copy(ws, yield* formQ(ws, reflectors), rows);
  return r;
}

/** Takes from `rows` what lies along the orthonormal `known`, and returns how much that was. */
function* removeKnown(ws: Workspace, known: Block, rows: Block): Work<Block> {
  const shares = yield* product(ws, known, rows.t);
  yield* addProduct(ws, shares.t, known, rows, -1);
  return shares;
}

/** Makes orthonormal `rows` orthogonal to `known`. A pass that shrinks a row magnifies its rounding, and is repeated. */
function* keepApart(ws: Workspace, known: Block, rows: Block): Work {
  for (let pass = 0; pass < 4; pass++) {
    yield* removeKnown(ws, known, rows);
    const lengths = ws.column((yield* orthonormalize(ws, rows)).diagonal());
    if (lengths.every((length) => Math.abs(length) > 0.9)) return;
  }
}

/** The eigensystem of the upper triangle of `a`, largest first. It overwrites `a`. */
export function* descending(ws: Workspace, a: Block): Work<Leading> {
  const { values, vectors } = yield* eigensystem(ws, a);
  return { values: values.reverse(), vectors: vectors.upsideDown(), nIter: 0, converged: true };
}

/**
 * How many of `values` one search can vouch for. Far smaller ones are blurred by the first; and a search finds
 * at most WIDTH copies of a repeated value, so after that many there may be more.
 */
function trusted(values: Float64Array, floor: number): number {
  const end = values.findIndex(
    (value, i) => value < RESOLVED * values[0] || values[i - 1] > (1 - 1e-6) * values[i - WIDTH],
  );
  return end < 0 || values[0] < floor ? values.length : end;
}

/** Each round locks the vectors that it can vouch for, and the next searches what is orthogonal to them. */
export function* lanczos(
  ws: Workspace,
  { size: n, multiply, rounding }: Operator,
  count: number,
  { tol, randomState }: Search,
): Work<Leading> {
  const ample = 2 * count + 10 * WIDTH;
  // A restart needs a whole block beyond the basis; a space with less to spare is searched in full.
  const room = ample + WIDTH > n ? n : ample;
  const basis = ws.block(room, n);
  const projected = ws.block(room, room);
  const image = ws.block(WIDTH, n);
  const random = new Random(randomState);
  const noise = ws.put(new Float64Array(WIDTH * n + room).map(() => random.word() / 2 ** 31 - 1));
  const found = new Float64Array(count);
  let nIter = 0;
  let converged = true;

  for (let locked = 0; locked < count;) {
    // Rows [from, to) of the basis are the newest, and `image` holds their products.
    let [from, to] = [locked, locked];
    let restarted = true;
    ws.kernels.clear(image.address, WIDTH * n);
    ws.kernels.clear(projected.address, room * room);
    for (;;) {
      const mark = ws.mark();
      // As a rule a product has only rounding along all but the last two blocks, which keepApart removes.
      const near = restarted || locked > 0 || n < 4 * room ? 0 : Math.max(0, from - WIDTH);
      const shares = yield* removeKnown(ws, basis.rowRange(near, to), image);
      yield copy(ws, shares.colRange(0, to - from), projected.part(near, from, to - near, to - from));
      // Noise at the level of rounding gives new directions where the products have none, as at the start.
      const level = 1e-15 * ws.kernels.magnitude(image.address, WIDTH * n) + TINY;
      ws.kernels.axpy(level, noise.at(nIter % room), image.address, WIDTH * n);
      const next = image.rowRange(0, Math.min(WIDTH, n - to));
      const r = yield* orthonormalize(ws, next);
      yield* keepApart(ws, basis.rowRange(0, to), next);

      restarted = to === n || to + next.rows > room;
      if (restarted) {
        const span = to - locked;
        const ritz = yield* descending(ws, yield* duplicate(ws, projected.part(locked, locked, span, span)));
        const floor = rounding * (found[0] || ritz.values[0]) + 1e5 * TINY;
        const wanted = ritz.values.subarray(0, count - locked);
        const sure = wanted.subarray(0, trusted(wanted, floor));
        const residuals = rowMagnitudes(ws, yield* product(ws, ritz.vectors.colRange(span - r.cols), r.t));
        const settled = sure.every((value, i) => to === n || residuals[i] <= (tol + 1e-14) * value + floor);
        const kept = Math.floor((2 * wanted.length + span) / 3);
        const best = yield* product(ws, ritz.vectors.rowRange(0, kept), basis.rowRange(locked, to));
        yield copy(ws, best, basis.rowRange(locked, (to = locked + kept)));
        if (settled || nIter >= MOST_STEPS) {
          converged &&= settled;
          found.set(sure, locked);
          locked += sure.length;
          ws.releaseTo(mark);
          break;
        }
        ws.kernels.clear(projected.address, room * room);
        for (let i = locked; i < to; i++) ws.set(projected, i, i, ritz.values[i - locked]);
      }
      [from, to] = [to, to + next.rows];
      yield copy(ws, next, basis.rowRange(from, to));
      yield copy(ws, yield* multiply(next), next);
      ws.releaseTo(mark);
      yield progress(++nIter, Math.max(nIter, MOST_STEPS));
    }
  }
  if (!converged) yield warning('not-converged', 'The search for components did not converge. Raise tol.');
  return { values: found, vectors: basis.rowRange(0, count), nIter, converged };
}
