// Blocks of exact distances in a workspace:
//
//   const points = yield* pack(ws, x);
//   const squared = yield* measureBlock(ws, Measure.squares, x.rowRange(0, 256), points);
//
// Take the queries a range at a time, so that memory does not grow with queries × points. A kernel that reduces
// distances as it goes imports assembly/distance/block.ts, and is given `points.address`.
import { padded } from '../../assembly/distance/block.js';
import type { Measure } from '../../assembly/distance/measure.js';
import { Block } from '../runtime/block.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';

/** Points in the layout of assembly/distance/block.ts. */
export interface Panels {
  address: number;
  rows: number;
  cols: number;
}

/** A copy of the dense block `points`, in panels. */
export function* pack(ws: Workspace, { address, rows, cols }: Block): Work<Panels> {
  const panels = ws.floats(padded(rows) * cols);
  yield ws
    .using(distanceKit)
    .each('packPoints', { count: rows, cost: cols, least: 8 }, address, cols, panels);
  return { address: panels, rows, cols };
}

/**
 * The measure between each row of the dense block `queries` and each point. The rows of the result are padded.
 * @internal
 */
export function* measureBlock(ws: Workspace, measure: Measure, queries: Block, points: Panels): Work<Block> {
  const { rows, cols } = points;
  const step = padded(rows);
  const out = ws.floats(queries.rows * step);
  const extent = { count: queries.rows, cost: rows * cols, least: 8 };
  yield ws
    .using(distanceKit)
    .each('measureRows', extent, measure, queries.address, points.address, rows, cols, out, step);
  return new Block(out, queries.rows, rows, step);
}
