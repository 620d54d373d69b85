// A tall design reduced to a square triangle R with ‖R v‖ = ‖table v‖ for every v. From then on a solver's
// work no longer grows with the number of rows.
import { duplicate } from '../../core/transfer.js';
import { indices, pickRows } from '../../linalg/blocks/arrange.js';
import { factorCholesky } from '../../linalg/blocks/cholesky.js';
import { gram, product } from '../../linalg/blocks/multiply.js';
import { triangleOf } from '../../linalg/blocks/qr.js';
import { leastSingularValue, solveUpper } from '../../linalg/blocks/triangular.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Design } from './design.js';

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
  const dropped = indices(features).filter((j) => ws.get(r, j, j) === 0 && norms[j] > 0);
  return (yield* remaindersOf(ws, design, r, dropped)).every(
    ({ length, combination }) =>
      length <= Math.sqrt(combination.reduce((sum, share, i) => sum + (share * floors[i]) ** 2, 0)),
  );
}

interface Remainder {
  length: number;
  /** The remainder is the table times this. */
  combination: Float64Array;
}

/** What is left of column j beside the columns before it, measured on the table itself. */
export function* remainderOf(ws: Workspace, design: Design, r: Block, j: number): Work<Remainder> {
  return (yield* remaindersOf(ws, design, r, [j]))[0];
}

/** Rows whose remainders are held at once. */
const CHUNK_ROWS = 4096;

/** One product serves all the columns: a one-hot design drops a column for each of its variables. */
function* remaindersOf(ws: Workspace, { table }: Design, r: Block, columns: number[]): Work<Remainder[]> {
  if (columns.length === 0) return [];
  const mark = ws.mark();
  const shares = yield* duplicate(ws, (yield* pickRows(ws, r.t, columns)).t);
  for (const [k, j] of columns.entries()) ws.set(shares, j, k, 0);
  yield* solveUpper(ws, r, shares);
  for (const [k, j] of columns.entries()) ws.set(shares, j, k, -1);

  const squares = new Float64Array(columns.length);
  for (let from = 0; from < table.rows; from += CHUNK_ROWS) {
    const chunkMark = ws.mark();
    const left = yield* product(
      ws,
      shares.t,
      table.rowRange(from, Math.min(table.rows, from + CHUNK_ROWS)).t,
    );
    for (let k = 0; k < left.rows; k++) squares[k] += ws.kernels.dot(left.at(k), left.at(k), left.cols);
    ws.releaseTo(chunkMark);
  }
  const remainders = columns.map((_, k) => ({
    length: Math.sqrt(squares[k]),
    combination: ws.column(shares.colRange(k)),
  }));
  ws.releaseTo(mark);
  return remainders;
}
