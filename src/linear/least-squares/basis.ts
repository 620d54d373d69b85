// Which features carry the fit, and which only repeat what those say.
import { indexOfLargest } from '../../core/lists.js';
import { duplicate } from '../../core/transfer.js';
import { indices, scaleRows } from '../../linalg/blocks/arrange.js';
import { factorPivoted, type PivotedTriangle } from '../../linalg/blocks/pivoted-qr.js';
import { leastSingularValue } from '../../linalg/blocks/triangular.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Design } from './design.js';

/** The problem as a triangle over independent features: minimise ‖r z[basic] + extra z[dependent] − target‖. */
export interface Basis {
  basic: number[];
  dependent: number[];
  r: Block;
  extra: Block;
  target: Float64Array;
}

/** The estimate of a least singular value must clear the floors by this much to spare us the pivoting. */
const CLEARANCE = 8;

/**
 * `reduced` is the design's triangle, or the table itself where that is wide. Each column is measured in
 * its own noise floor, so the units of a feature never decide the rank.
 */
export function* findBasis(ws: Workspace, design: Design, reduced: Block): Work<Basis> {
  const { features, floors } = design;
  if (reduced.rows > features) {
    const r = reduced.part(0, 0, features, features);
    const hasEveryPivot = !ws.column(r.diagonal()).includes(0);
    if (hasEveryPivot && (yield* leastSingularValue(ws, r, floors.subarray(0, features))) > CLEARANCE) {
      return split(ws, reduced.rowRange(0, features), indices(features));
    }
  }
  const units = floors.map((floor, j) => (j === features || floor === 0 ? 1 : floor));
  const columns = yield* duplicate(ws, reduced.t);
  yield* scaleRows(
    ws,
    columns,
    units.map((unit) => 1 / unit),
  );
  const { order, r } = yield* preferLargeUnits(ws, design, yield* factorPivoted(ws, columns, features));
  yield* scaleRows(
    ws,
    r.t,
    order.map((j) => units[j]),
  );
  return split(ws, r, order.slice(0, features));
}

/** A dependent feature may be this many times the size of a basic one, in the original units. */
const MOST_IMBALANCE = 1024;

/**
 * The shortest θ leans on the features in the largest units. Written in terms of much smaller ones, they would
 * bury those in rounding; so, with the rank settled, the basis is chosen again, largest first.
 */
function* preferLargeUnits(
  ws: Workspace,
  { features, factors, norms, floors }: Design,
  first: PivotedTriangle,
): Work<PivotedTriangle> {
  const rank = first.r.rows;
  const sizes = first.order.slice(0, features).map((j) => norms[j] / factors[j]);
  const leastBasic = sizes.slice(0, rank).reduce((least, size) => Math.min(least, size), Infinity);
  if (sizes.slice(rank).every((size) => size <= MOST_IMBALANCE * leastBasic)) return first;

  const units = first.order.map((j) => floors[j] / factors[j]);
  const { order, r } = yield* factorPivoted(
    ws,
    yield* duplicate(ws, first.r.t),
    features,
    (remainders, columns) => {
      // A pivot with two thirds of the best one's digits cannot raise the noise of another column to that level.
      const most = remainders[indexOfLargest(remainders)];
      const least = Math.min(most, most ** (2 / 3));
      return indexOfLargest(
        remainders.map((left, k) => (left < least ? -1 : Math.sqrt(left) * units[columns[k]])),
      );
    },
  );
  return { order: order.map((k) => first.order[k]), r };
}

function split(ws: Workspace, system: Block, order: number[]): Basis {
  const rank = system.rows;
  return {
    basic: order.slice(0, rank),
    dependent: order.slice(rank),
    r: system.colRange(0, rank),
    extra: system.colRange(rank, order.length),
    target: ws.column(system.colRange(order.length)),
  };
}
