import { padded } from '../../assembly/distance/block.js';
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
