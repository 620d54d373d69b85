// X as one byte a value, laid out as assembly/boosting/layout.ts says.
import { MOST_WIDTH } from '../../../assembly/boosting/histogram.js';
import { Binned, Feature, FEATURE_FIELDS } from '../../../assembly/boosting/layout.js';
import { Table } from '../../../assembly/tree/plan.js';
import type { Random } from '../../core/random.js';
import type { Rows } from '../../core/rows.js';
import { pickedRows } from '../../core/take-rows.js';
import { load, loadBatch } from '../../core/transfer.js';
import { Block } from '../../runtime/block.js';
import { treeKit } from '../../runtime/embedded/tree.js';
import { InputError } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { byColumn, namedColumns, type BoostingOptions } from './options.js';
import { drawSome, type Arrangement } from './rows.js';

export interface BinnedTable {
  /** The address of its record. */
  address: number;
  rows: number;
  cols: number;
  /** Features in a group, and the number of groups. */
  width: number;
  groups: number;
  features: BinnedFeature[];
  /** Values in a leaf's histogram. */
  histogramSize: number;
}

export interface BinnedFeature {
  bins: number;
  isCategorical: boolean;
  direction: number;
  /** The address of its edges. */
  edges: number;
}

/** The most rows that the edges of the bins are found from. */
const SAMPLE_ROWS = 200_000;
/** Values binned at a time, 512 KiB: they are read once for each column, and must stay in cache. */
const BATCH_VALUES = 65_536;

function describeFeatures(
  { categoricalFeatures, monotonicCst }: BoostingOptions,
  cols: number,
): BinnedFeature[] {
  const given = categoricalFeatures ?? [];
  const marks = typeof given[0] === 'boolean' ? byColumn<unknown>('categoricalFeatures', given, cols) : null;
  const named = marks ? null : namedColumns('categoricalFeatures', given as ArrayLike<number>, cols);
  const directions = monotonicCst && byColumn('monotonicCst', monotonicCst, cols);
  return Array.from({ length: cols }, (_, col) => {
    const isCategorical = named ? named.has(col) : marks?.[col] === true;
    const direction = directions?.[col] ?? 0;
    if (isCategorical && direction !== 0)
      throw new InputError(`Column ${col} is categorical, so it has no order. Set its monotonicCst to 0.`);
    return { bins: 0, isCategorical, direction, edges: 0 };
  });
}

function* findEdges(
  ws: Workspace,
  table: number,
  X: Rows,
  chosen: Int32Array,
  weights: Float64Array | null,
  maxBins: number,
): Work {
  const mark = ws.mark();
  const [rows, cols] = [chosen.length, X.cols];
  const values = ws.floats((rows + 1) * cols);
  const sample = ws.words(Table, {
    rows,
    values,
    ranks: ws.bytes(4 * rows * cols),
    missingRanks: ws.bytes(4 * cols),
    orders: 0,
  });
  yield* load(ws, pickedRows(X, chosen), new Block(values, rows, cols, 1, rows + 1));
  yield* ws
    .using(treeKit)
    .eachWithScratch(
      'rankColumns',
      { count: cols, cost: 100 * rows },
      ws.using(treeKit).kernels.rankScratch(rows),
      sample,
    );
  const sampleWeights = weights ? ws.put(Float64Array.from(chosen, (row) => weights[row])).address : 0;
  yield* ws
    .using(treeKit)
    .eachWithScratch(
      'findBinEdges',
      { count: cols, cost: 20 * rows + 1000 },
      rows + 1,
      table,
      sample,
      sampleWeights,
      maxBins,
    );
  ws.releaseTo(mark);
}

function* writeCodes(ws: Workspace, table: number, X: Rows, places: Int32Array): Work {
  const mark = ws.mark();
  const batch = ws.block(Math.min(X.rows, Math.ceil(BATCH_VALUES / X.cols)), X.cols);
  const batchPlaces = ws.bytes(4 * batch.rows);
  for (let from = 0; from < X.rows; from += batch.rows) {
    const count = Math.min(batch.rows, X.rows - from);
    loadBatch(ws, X, from, batch.rowRange(0, count));
    ws.ints.set(places.subarray(from, from + count), batchPlaces / 4);
    yield ws
      .using(treeKit)
      .each('binRows', { count: X.cols, cost: 40 * count }, table, batch.address, count, batchPlaces);
  }
  ws.releaseTo(mark);
}

export function* binTable(
  ws: Workspace,
  { X, weights }: { X: Rows; weights: Float64Array | null },
  { places, training }: Arrangement,
  options: BoostingOptions,
  random: Random,
): Work<BinnedTable> {
  const { rows, cols } = X;
  const { maxBins } = options;
  const features = describeFeatures(options, cols);
  // Sums are exact, so the grouping may follow the number of threads without changing any result.
  const width = Math.ceil(cols / (ws.threads * Math.ceil(cols / (ws.threads * MOST_WIDTH))));
  const groups = Math.ceil(cols / width);
  const edgeStride = 2 ** Math.ceil(Math.log2(Math.min(maxBins, rows) + 1));
  const edges = ws.floats(cols * edgeStride);
  const records = ws.bytes(4 * FEATURE_FIELDS * cols);
  const field = (col: number, name: Feature): number => records / 4 + FEATURE_FIELDS * col + name;
  const columns = ws.bytes(rows * cols);
  const grouped = ws.bytes(rows * groups * width + 16);
  features.forEach(({ isCategorical, direction }, col) => {
    ws.ints[field(col, Feature.column)] = columns + col * rows;
    ws.ints[field(col, Feature.grouped)] = grouped + (col - (col % width)) * rows + (col % width);
    ws.ints[field(col, Feature.isCategorical)] = Number(isCategorical);
    ws.ints[field(col, Feature.direction)] = direction;
  });
  const address = ws.words(Binned, { rows, cols, width, features: records, edges, edgeStride });

  const sample = drawSome(rows, (row) => places[row] < training && weights?.[row] !== 0, SAMPLE_ROWS, random);
  yield* findEdges(ws, address, X, sample, weights, maxBins);
  let histogramSize = 0;
  features.forEach((feature, col) => {
    feature.bins = ws.ints[field(col, Feature.bins)];
    feature.edges = edges + 8 * col * edgeStride;
    if (feature.bins > maxBins)
      throw new InputError(
        `Column ${col} of X is categorical, and has more categories than maxBins (${maxBins}). Pool the rare ones, or treat it as numeric.`,
      );
    ws.ints[field(col, Feature.offset)] = histogramSize;
    histogramSize += 3 * (feature.bins + 1);
  });
  yield* writeCodes(ws, address, X, places);
  return { address, rows, cols, width, groups, features, histogramSize };
}
