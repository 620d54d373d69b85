// The rows that k-means works on, in a workspace. Values and weights are held in units that keep weighted squares
// within range. Those are powers of two, which change no digit.
import { Centers, LISTED_ROWS, Table } from '../../assembly/cluster/records.js';
import { levelWords, Screened } from '../../assembly/cluster/screen.js';
import { padded } from '../../assembly/distance/block.js';
import { largestOf } from '../core/lists.js';
import type { Rows } from '../core/rows.js';
import { scatterRows, type SparseParts } from '../core/sparse.js';
import { load } from '../core/transfer.js';
import { pack } from '../distance/block.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { sketch } from './screen.js';

/** @internal */
export interface Points {
  ws: Workspace;
  rows: number;
  cols: number;
  /** The values stored for a row, on average. */
  width: number;
  /** What values were multiplied by. */
  unit: number;
  weights: Float64Array | null;
  /** What weights were multiplied by. */
  weightUnit: number;
  sparse: SparseParts | undefined;
  fields: Record<keyof typeof Table, number>;
}

/** A copy of `values`, multiplied by `factor`. */
export function times(values: Float64Array, factor: number): Float64Array {
  return factor === 1 ? values.slice() : values.map((value) => value * factor);
}

/** The power of two that brings `largest` to about 2 ** `exponent`. */
function unitFor(largest: number, exponent: number): number {
  return 2 ** Math.min(1000, exponent - Math.ceil(Math.log2(largest)));
}

/**
 * Copies X in, and checks it. The unit also suits centres that reach as far as `reach`.
 * @internal
 */
export function* loadPoints(ws: Workspace, X: Rows, given: Float64Array | null, reach: number): Work<Points> {
  const { rows, cols, sparse } = X;
  const stored = sparse ? sparse.data.length : rows * cols;
  ws.expect(stored);
  const block = sparse ? ws.put(sparse.data) : ws.block(rows, cols);
  const values = block.address;
  const largest = Math.max(reach, sparse ? ws.kernels.magnitude(values, stored) : yield* load(ws, X, block));
  const unit = largest > 2 ** 490 || (largest > 0 && largest < 2 ** -200) ? unitFor(largest, 490) : 1;
  if (unit !== 1) ws.kernels.scale(unit, values, values, stored);
  const weightUnit = given ? unitFor(largestOf(given), 0) : 1;
  const weights = given && times(given, weightUnit);
  const fields = {
    cols,
    values,
    indices: sparse ? ws.putInts(sparse.indices) : 0,
    indptr: sparse ? ws.putInts(sparse.indptr) : 0,
    sample: 0,
    levels: 0,
    grid: 0,
    weights: weights ? ws.put(weights).address : 0,
  };
  return { ws, rows, cols, width: stored / rows, unit, weights, weightUnit, sparse, fields };
}

/**
 * The rows that `sample` lists, each with a weight of 1.
 * @internal
 */
export function sampleOf(points: Points, sample: Int32Array): Points {
  const fields = { ...points.fields, sample: points.ws.putInts(sample), weights: 0 };
  return { ...points, rows: sample.length, weights: null, weightUnit: 1, fields };
}

/**
 * The listed rows in full, one after another.
 * @internal
 */
export function rowsAt({ ws, cols, sparse, unit, fields }: Points, listed: ArrayLike<number>): Float64Array {
  const out = new Float64Array(listed.length * cols);
  for (let i = 0; i < listed.length; i++) {
    const row = fields.sample ? ws.ints[fields.sample / 4 + listed[i]] : listed[i];
    if (sparse) scatterRows(sparse, row, row + 1, out, i * cols);
    else out.set(ws.read(fields.values + 8 * row * cols, cols), i * cols);
  }
  return sparse && unit !== 1 ? times(out, unit) : out;
}

/**
 * The record by which kernels read `centers`.
 * @internal
 */
export function* loadCenters({ ws, cols, sparse, fields }: Points, centers: Float64Array): Work<number> {
  const count = centers.length / cols;
  const block = ws.block(count, cols);
  ws.write(block.address, centers);
  const norms = sparse ? ws.block(count, 1) : null;
  for (let c = 0; norms && c < count; c++)
    ws.set(norms, c, 0, ws.kernels.dot(block.at(c), block.at(c), cols));
  const sketches = fields.grid && (yield* sketch(ws, block, fields.grid));
  return ws.words(Centers, {
    count,
    panels: (yield* pack(ws, block)).address,
    norms: norms?.address ?? 0,
    sketches,
  });
}

/**
 * The values of scratch that a kernel needs for that many centres.
 * @internal
 */
export function scratchFor({ cols, fields }: Points, count: number): number {
  return LISTED_ROWS + 4 * padded(count) + Screened.sketch + (fields.grid ? 4 * levelWords(cols) : 0);
}

/**
 * Writes the distances from each row to `centers` at `out`. `measureTable` describes `caps`.
 * @internal
 */
export function* measure(points: Points, centers: Float64Array, out: number, caps = 0): Work {
  const { ws, rows, cols, width, fields } = points;
  const mark = ws.mark();
  const count = centers.length / cols;
  const records = [ws.words(Table, fields), yield* loadCenters(points, centers)] as const;
  const extent = { count: rows, cost: padded(count) * (width + 4), least: 8 };
  yield* ws
    .using(distanceKit)
    .eachWithScratch('measureTable', extent, scratchFor(points, count), ...records, caps, out);
  ws.releaseTo(mark);
}
