// A network in a workspace, and its forward pass.
import { Activation } from '../../assembly/neural/activation.js';
import { layerScratch } from '../../assembly/neural/layer.js';
import { Network, ROW_COLUMNS } from '../../assembly/neural/propagate.js';
import { firstNonFinite } from '../core/floats.js';
import { sumOf } from '../core/lists.js';
import { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { batchRows, loadBatch } from '../core/transfer.js';
import type { Block } from '../runtime/block.js';
import { predictionOverflow } from '../runtime/errors.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';
import type { MLPOptions } from './options.js';
import type { Shape } from './shape.js';

/** Rows that pass through the layers together: enough to repay packing the weights. */
export const BLOCK_ROWS = 64;

/** Operations in a task, some 15 ms, beyond which a large network takes fewer rows at a time. */
const LONGEST_TASK = 3e8;

/** The rows that make a task, when each costs that many operations. */
export function taskRows(cost: number): number {
  return Math.max(8, Math.min(BLOCK_ROWS, 4 * Math.floor(LONGEST_TASK / cost / 4)));
}

export class PlacedNetwork {
  readonly record: number;
  /** The values of scratch that each thread needs. */
  readonly scratch: number;

  /** `theta` is the address of θ. */
  constructor(
    private readonly ws: Workspace,
    readonly shape: Shape,
    { activation }: MLPOptions,
    readonly theta: number,
    table: Block,
  ) {
    const { sizes, weightCount, parameterCount } = shape;
    const blockRows = Math.min(BLOCK_ROWS, table.rows);
    const units = sumOf(sizes);
    const longest = sizes.reduce((most, size) => Math.max(most, size), blockRows);
    this.scratch = blockRows * (ROW_COLUMNS + 2 * units) + layerScratch(longest);
    this.record = ws.words(Network, {
      layers: sizes.length - 1,
      sizes: ws.putInts(sizes),
      units,
      activation: Activation[activation],
      theta,
      weightCount,
      parameterCount,
      blockRows,
      table: table.address,
    });
  }

  /** Fills `out` with the last layer's scores of the table's rows listed at `order`. */
  score(order: number, out: Block): Work {
    const cost = 2 * this.shape.parameterCount;
    const extent = { count: out.rows, cost, least: taskRows(cost) };
    return this.ws.eachWithScratch('networkScores', extent, this.scratch, this.record, order, out.address);
  }
}

/** Rows predicted in one job, where they are narrow enough: a task for each of 16 threads. */
const JOB_ROWS = 16 * BLOCK_ROWS;
const JOB_VALUES = 2 ** 19;

/**
 * The last layer's output for each row of X, after `finish` has turned its scores into what is wanted.
 * Rows pass through the workspace a batch at a time, so X may be of any size.
 */
export function predictNetwork(
  X: Rows,
  model: { shape: Shape; options: MLPOptions; theta: Float64Array },
  finish?: (ws: Workspace, scores: Block) => void,
): Work<Matrix> {
  return withWorkspace(function* (ws) {
    const { shape, options, theta } = model;
    const result = new Matrix(X.rows, shape.outputs);
    const height = Math.max(batchRows(X), Math.min(X.rows, JOB_ROWS, Math.ceil(JOB_VALUES / X.cols)));
    const batch = ws.block(height, X.cols);
    const network = new PlacedNetwork(ws, shape, options, ws.put(theta).address, batch);
    const order = ws.bytes(4 * height);
    for (let i = 0, { ints } = ws; i < height; i++) ints[order / 4 + i] = i;
    const allScores = ws.block(height, shape.outputs);
    for (let from = 0; from < X.rows; from += height) {
      if (from > 0) yield progress(from, X.rows);
      const scores = allScores.rowRange(0, Math.min(height, X.rows - from));
      loadBatch(ws, X, from, batch.rowRange(0, scores.rows));
      yield* network.score(order, scores);
      const values = ws.heap.subarray(scores.address / 8, scores.at(scores.rows) / 8);
      const bad = firstNonFinite(values);
      if (bad >= 0) {
        const row = from + Math.floor(bad / shape.outputs);
        throw predictionOverflow(row);
      }
      finish?.(ws, scores);
      result.data.set(values, from * shape.outputs);
    }
    return result;
  });
}
