import { copy } from '../../core/transfer.js';
import { zeros } from '../../linalg/blocks/arrange.js';
import { factorQr } from '../../linalg/blocks/qr.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';

/** The problem of minimising ‖r z − target‖, with r upper triangular. */
export interface TriangularSystem {
  r: Block;
  target: Float64Array;
}

/** Ridge as plain least squares: ‖A z − target‖² + ‖penalties z‖² is the fit of A with diag(penalties) below it. */
export function* penalize(
  ws: Workspace,
  a: Block,
  target: Float64Array,
  penalties: ArrayLike<number>,
): Work<TriangularSystem> {
  const n = a.cols;
  const columns = yield* zeros(ws, n + 1, 2 * n);
  yield copy(ws, a.t, columns.part(0, 0, n, n));
  ws.write(columns.at(n), target);
  for (let j = 0; j < n; j++) ws.set(columns, j, n + j, penalties[j]);
  const { r } = yield* factorQr(ws, columns);
  return { r: r.part(0, 0, n, n), target: ws.column(r.part(0, n, n)) };
}
