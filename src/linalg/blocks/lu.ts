import type { Block } from '../../runtime/block.js';
import { linalgKit } from '../../runtime/embedded/linalg.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { addProduct } from './multiply.js';
import { solveLower, solveUpper } from './triangular.js';

const PANEL = 32;

/**
 * Overwrites the dense square A with L (below the diagonal, whose ones are implied) and U, where P A = L U.
 * Step k exchanged rows k and pivots[k].
 */
export function* factorLu(ws: Workspace, a: Block): Work<Float64Array> {
  const pivots = ws.block(a.rows, 1);
  for (let from = 0; from < a.rows; from += PANEL) {
    const to = Math.min(a.rows, from + PANEL);
    const size = to - from;
    ws.using(linalgKit).kernels.eliminateColumns(from, to, a.address, a.rows, pivots.address);
    const upper = a.part(from, to, size);
    yield* solveLower(ws, a.part(from, from, size, size), upper, 'ones');
    yield* addProduct(ws, a.part(to, from, undefined, size), upper, a.part(to, to), -1);
  }
  return ws.column(pivots);
}

/** B = A⁻¹ B, from the factors of A. */
export function* solveLu(ws: Workspace, factors: Block, pivots: Float64Array, b: Block): Work {
  pivots.forEach((pivot, k) => {
    if (pivot !== k) ws.kernels.swap(b.at(k), b.at(pivot), b.cols);
  });
  yield* solveLower(ws, factors, b, 'ones');
  yield* solveUpper(ws, factors, b);
}
