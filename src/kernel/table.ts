import { padded } from '../../assembly/distance/block.js';
import { TABLE_ROWS } from '../../assembly/kernel/gram.js';
import { upTo } from '../core/lists.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import type { KernelOptions } from './options.js';
import { spaceRecord, type TrainingSpace } from './space.js';
import { kernelCost, newPanels, packInto } from './terms.js';

/** What counts as wide: at least so many columns, and at most so many rows for each. */
const LEAST_COLS = 32;
const ROWS_PER_COL = 8;

/**
 * The space to solve in. Where rows are few for their length, many become support vectors and each kernel value is
 * dear. The whole matrix then comes first: half of it is enough, in tiles and on every thread.
 */
export function* tabulateIfWide(
  ws: Workspace,
  space: TrainingSpace,
  used: Int32Array,
  options: KernelOptions,
): Work<TrainingSpace> {
  const { cols } = space.points;
  const count = space.points.rows - 1;
  const cacheValues = space.cacheValues - count * count;
  if (cols < LEAST_COLS || count > ROWS_PER_COL * cols || used.length < count || cacheValues < 0)
    return space;
  const table = ws.block(count, count);
  const mark = ws.mark();
  const panels = newPanels(ws, count, cols);
  packInto(ws, space.record, cols, used, panels);
  const extent = { count, cost: (count * kernelCost(cols)) / 2, least: TABLE_ROWS };
  const scratch = TABLE_ROWS * padded(count);
  yield* ws
    .using(distanceKit)
    .eachWithScratch('fillTable', extent, scratch, space.record, panels, table.address, count);
  ws.releaseTo(mark);
  const points = ws.put(upTo(count + 1));
  return { ...space, record: spaceRecord(ws, options, 0, points, table), points, centre: null, cacheValues };
}
