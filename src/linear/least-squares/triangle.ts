// A tall design reduced to a square triangle R with ‖R v‖ = ‖table v‖ for every v. From then on a solver's
// work no longer grows with the number of rows.
import { factorCholesky } from '../../linalg/blocks/cholesky.js';
import { gram } from '../../linalg/blocks/multiply.js';
import { triangleOf } from '../../linalg/blocks/qr.js';
import { leastSingularValue, solveUpper } from '../../linalg/blocks/triangular.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { residuals, type Design } from './design.js';

/** A pivot below this share of its diagonal entry has too few digits left: its column may be dependent. */
export const LOST_PIVOT = 1e-10;
/** The normal equation squares the condition number. Down to here, one refinement makes up for that. */
export const LEAST_SAFE_SINGULAR_VALUE = 1e-4;

/** By the normal equation, which is three times faster, where that is as accurate; otherwise by QR. */
export function* quickTriangle(ws: Workspace, design: Design): Work<Block> {
  const mark = ws.mark();
  const r = yield* gram(ws, design.table);
  yield* factorCholesky(ws, r, LOST_PIVOT);
  if (yield* isFaithful(ws, design, r)) return r;
  ws.releaseTo(mark);
  return yield* triangleOf(ws, design.table);
}

/** The columns that Cholesky kept must be well conditioned, and the table must bear out each that it dropped. */
function* isFaithful(ws: Workspace, design: Design, r: Block): Work<boolean> {
  const { features, norms, floors } = design;
  const least = yield* leastSingularValue(ws, r.part(0, 0, features, features), norms.subarray(0, features));
  if (least < LEAST_SAFE_SINGULAR_VALUE) return false;
  for (let j = 0; j < features; j++) {
    if (ws.get(r, j, j) !== 0 || norms[j] === 0) continue;
    const { length, combination } = yield* remainderOf(ws, design, r, j);
    if (length > Math.sqrt(combination.reduce((sum, share, i) => sum + (share * floors[i]) ** 2, 0)))
      return false;
  }
  return true;
}

/** What is left of column j beside the columns before it, measured on the table itself. */
export function* remainderOf(
  ws: Workspace,
  { table }: Design,
  r: Block,
  j: number,
): Work<{ length: number; combination: Float64Array }> {
  const mark = ws.mark();
  const shares = ws.put(ws.column(r.part(0, j, j, 1)));
  yield* solveUpper(ws, r.part(0, 0, j, j), shares);
  const combination = new Float64Array(table.cols);
  combination.set(ws.column(shares));
  combination[j] = -1;
  ws.releaseTo(mark);
  return { length: Math.sqrt((yield* residuals(ws, table, combination)).squares), combination };
}
