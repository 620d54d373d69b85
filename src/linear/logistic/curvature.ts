// The Hessian of logistic regression. Between the parameters of outputs c and d, that of the loss is
// Σ weight h x xᵀ, with h = p_c (1 − p_c) where c = d, and under softmax −p_c p_d elsewhere. Under a hinge,
// h is 1 / width where the loss bends, and 0 where it is straight.
import { LossKind } from '../../../assembly/loss/linear.js';
import { scaleRows } from '../../linalg/blocks/arrange.js';
import { addGram, addProduct } from '../../linalg/blocks/multiply.js';
import { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { inTableUnits } from '../solver/objective.js';
import type { Hinge, Targets } from '../solver/passes.js';
import type { Scaling } from '../solver/scaling.js';

export interface DenseProblem {
  table: Block;
  targets: Targets;
  scaling: Scaling;
}

/** Values of the table that are weighted at a time. */
const SLAB_VALUES = 2 ** 19;
/** Added to each entry of the diagonal, as a share of it: repeated columns, and softmax itself, leave flat directions. */
const DAMPING = 1e-11;

/** Each row's |h| for two outputs, times its share of the total weight, at scaled coordinates u. */
export function* rowCurvatures(
  ws: Workspace,
  { table, targets, scaling }: DenseProblem,
  u: Float64Array,
): Work<(c: number, d: number) => Float64Array> {
  const { kind, outputs, values, shares, hinge } = targets;
  const mark = ws.mark();
  const w = new Block(ws.put(inTableUnits(scaling, u)).address, outputs, scaling.width);
  const scores = ws.block(table.rows, outputs);
  const intercepts = ws.column(w);
  const { heap } = ws;
  for (let k = 0; k < table.rows * outputs; k++) heap[scores.address / 8 + k] = intercepts[k % outputs];
  yield* addProduct(ws, table, w.colRange(1).t, scores);
  if (kind === LossKind.softmax) ws.kernels.softmaxRows(scores.address, table.rows, outputs);
  else if (!hinge) ws.kernels.sigmoid(scores.address, table.rows * outputs);
  const p = ws.read(scores.address, table.rows * outputs);
  ws.releaseTo(mark);
  return (c, d) => {
    const h = new Float64Array(table.rows);
    for (let i = 0, at = 0; i < h.length; i++, at += outputs) {
      const curvature = hinge
        ? bendOf(hinge, values[i] === (outputs === 1 ? 1 : c) ? 1 - p[at + c] : 1 + p[at + c])
        : p[at + c] * (c === d ? 1 - p[at + c] : p[at + d]);
      h[i] = (curvature * (shares.values ? shares.values[i] : 1)) / shares.total;
    }
    return h;
  };
}

function bendOf({ width, mostPull }: Hinge, shortfall: number): number {
  return shortfall > 0 && shortfall < width * mostPull ? 1 / width : 0;
}

/** The upper triangle of target += sign Σ h x xᵀ, where x is a row of the table with a 1 in front. Rows whose h is 0 cost nothing. */
export function* addWeightedGram(
  ws: Workspace,
  table: Block,
  h: Float64Array,
  target: Block,
  sign: number,
): Work {
  const height = Math.min(table.rows, Math.ceil(SLAB_VALUES / target.cols));
  const mark = ws.mark();
  const weighted = ws.block(height, target.cols);
  const roots = ws.floats(height);
  const chosen = ws.bytes(4 * height);
  for (let row = 0; row < h.length;) {
    const { heap, ints } = ws;
    let count = 0;
    for (; row < h.length && count < height; row++) {
      ints[chosen / 4 + count] = row;
      if (h[row] > 0) heap[roots / 8 + count++] = Math.sqrt(h[row]);
    }
    yield ws.each(
      'scaledRowsWithOne',
      { count, cost: 4 * target.cols },
      table.address,
      table.cols,
      chosen,
      roots,
      weighted.address,
    );
    yield* addGram(ws, weighted.rowRange(0, count), target, sign);
  }
  ws.releaseTo(mark);
}

/**
 * Turns the loss's Hessian over whole outputs, in the table's units, into the penalised cost's over scaled
 * coordinates, with `extra` on its diagonal. A parameter that `isHeld` is cut off from the rest.
 */
export function* toScaledCost(
  ws: Workspace,
  scaling: Scaling,
  hessian: Block,
  isHeld: (k: number) => boolean,
  extra: number,
): Work {
  const { width, stiffness } = scaling;
  const units = inTableUnits(scaling, new Float64Array(hessian.rows).fill(1)).map((unit, k) =>
    isHeld(k) ? 0 : unit,
  );
  yield* scaleRows(ws, hessian, units);
  yield* scaleRows(ws, hessian.t, units);
  const diagonal = ws.column(hessian.diagonal());
  diagonal.forEach((entry, k) => {
    const penalty = k % width > 0 ? stiffness[(k % width) - 1] : 0;
    ws.set(hessian, k, k, entry + DAMPING * (entry + DAMPING) + penalty + extra * (1 - penalty));
  });
}

/** A penalty with less curvature than this is too weak to pin down what softmax ignores. */
export const FLAT = 1e-8;

/** Subtracts the mean of the rows of v from each, and returns it. Softmax ignores that part. */
export function takeShared(v: Float64Array, width: number): Float64Array {
  const mean = new Float64Array(width);
  for (let k = 0; k < v.length; k++) mean[k % width] += (v[k] * width) / v.length;
  for (let k = 0; k < v.length; k++) v[k] -= mean[k % width];
  return mean;
}
