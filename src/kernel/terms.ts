// The job that adds sums of kernels at many points.
import { padded } from '../../assembly/distance/block.js';
import { BLOCK_POINTS, BLOCK_VECTORS } from '../../assembly/kernel/expand.js';
import type { Block } from '../runtime/block.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';

/** Operations that a kernel value takes. */
export function kernelCost(cols: number): number {
  return 3 * cols + 40;
}

/** Packs the `members` of a space's points into `panels`, which holds padded(members.length) of them. */
export function packInto(
  ws: Workspace,
  space: number,
  cols: number,
  members: Int32Array,
  panels: number,
): void {
  const mark = ws.mark();
  ws.using(distanceKit).kernels.packMembers(
    space,
    ws.putInts(members),
    members.length,
    ws.floats(8 * cols),
    panels,
  );
  ws.releaseTo(mark);
}

export function newPanels(ws: Workspace, count: number, cols: number): number {
  return ws.floats(padded(count) * cols);
}

/** `out` has a row for each sum and a column for each packed point. `cost` is the operations for one point. */
export function addTerms(ws: Workspace, terms: number, panels: number, out: Block, cost: number): Work {
  // Whole blocks of points, unless a task would then take more than a few milliseconds.
  const least = Math.min(BLOCK_POINTS, padded(Math.ceil(4e7 / (cost + 1))));
  const extent = { count: out.cols, cost, least };
  const scratch = BLOCK_VECTORS * BLOCK_POINTS;
  return ws
    .using(distanceKit)
    .eachWithScratch('addTerms', extent, scratch, terms, panels, out.address, out.rowStep);
}
