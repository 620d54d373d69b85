import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { addGram } from './multiply.js';

const PANEL = 48;

/**
 * Overwrites the dense symmetric A, given by its upper triangle, with the upper triangular R of A = Rᵀ R.
 * Where a pivot falls to `tolerance` times its diagonal entry, that row of R is zero.
 */
export function* factorCholesky(ws: Workspace, a: Block, tolerance: number): Work {
  const mark = ws.mark();
  const floors = ws.put(ws.column(a.diagonal()).map((entry) => tolerance * Math.abs(entry)));
  for (let from = 0; from < a.rows; from += PANEL) {
    const to = Math.min(a.rows, from + PANEL);
    ws.kernels.choleskyRows(from, to, a.address, a.rows, floors.address);
    yield* addGram(ws, a.part(from, to, to - from), a.part(to, to), -1);
  }
  ws.releaseTo(mark);
}
