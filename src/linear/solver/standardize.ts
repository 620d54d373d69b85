// Every solver works on centred columns of about unit spread, so that units and offsets cost neither
// precision nor steps. Each factor is a power of two, which rounds nothing.
import { Standardizing } from '../../../assembly/table/standardize.js';
import { firstNonFinite } from '../../core/floats.js';
import type { Rows } from '../../core/rows.js';
import { batchRows, load } from '../../core/transfer.js';
import { unitFactor } from '../../linalg/blocks/arrange.js';
import { Block } from '../../runtime/block.js';
import { NumericalError } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { bulkOf, hasOutliers, samplePlaces, tempering, type Bulk } from './outliers.js';

/** Sample weights, on a scale where the largest is 1. */
export interface Shares {
  /** Null when all rows count alike. */
  values: Float64Array | null;
  total: number;
  /** What they were divided by, and the row that had it. */
  largest: number;
  heaviest: number;
  /** The number of rows with any weight. */
  rows: number;
}

export function sharesOf(weights: Float64Array | null, rows: number): Shares {
  if (!weights) return { values: null, total: rows, largest: 1, heaviest: 0, rows };
  let heaviest = 0;
  for (let i = 1; i < rows; i++) if (weights[i] > weights[heaviest]) heaviest = i;
  const values = new Float64Array(rows);
  const shares = { values, total: 0, largest: weights[heaviest], heaviest, rows: 0 };
  for (let i = 0; i < rows; i++) {
    shares.total += values[i] = weights[i] / shares.largest;
    if (values[i] > 0) shares.rows++;
  }
  return shares;
}

export interface Columns {
  /** In the original units; zeros when the columns were not centred. */
  means: Float64Array;
  factors: Float64Array;
  /** The weighted length of each column, once centred and multiplied by its factor. */
  norms: Float64Array;
  /** How far from `means` the bulk of each column lies, where it has far outliers; elsewhere Infinity. */
  reaches?: Float64Array;
}

export interface Treatment {
  centre: boolean;
  /** Whether to multiply each row by the root of its weight, as least squares wants. */
  weighRows: boolean;
  /** Whether to measure a column with far outliers by its bulk, as classifiers want. `means` and `norms` then follow that. */
  byBulk?: boolean;
}

export function tooFarApart(name: string): NumericalError {
  return new NumericalError(
    `The values in ${name} lie further apart than 64-bit numbers can hold. Scale them down.`,
  );
}

/**
 * The dense table X, or [X y], standardised. This thread only copies it in; checking it, and making room for y,
 * are left to all of them.
 */
export function* loadStandardized(
  ws: Workspace,
  X: Rows,
  y: Rows | null,
  shares: Shares,
  { centre, weighRows, byBulk }: Treatment,
): Work<Columns & { table: Block }> {
  const table = ws.block(X.rows, X.cols + (y ? 1 : 0));
  const { rows, cols } = table;
  const height = batchRows(X);
  for (let from = 0; from < rows; from += height) {
    const to = Math.min(rows, from + height);
    X.copy(from, to, ws.heap, (table.at(to) >>> 3) - (to - from) * X.cols);
    yield;
  }
  const mark = ws.mark();
  const lastColumn = y ? ws.floats(rows) : 0;
  if (y) yield* load(ws, y, new Block(lastColumn, rows, 1));
  const origins = new Float64Array(cols);
  if (centre) {
    X.copy(shares.heaviest, shares.heaviest + 1, origins, 0);
    y?.copy(shares.heaviest, shares.heaviest + 1, origins, X.cols);
  }
  const bulks = byBulk ? sampleBulks(ws.heap, table, shares) : [];
  if (centre) bulks.forEach(({ middle }, j) => (origins[j] = middle));
  const mapping = ws.block(3, cols);
  ws.write(mapping.at(0), origins);
  const job = ws.record(Standardizing, {
    table: table.address,
    rows,
    cols,
    batchRows: height,
    lastColumn,
    mapping: mapping.address,
    weights: shares.values ? ws.put(shares.values).address : 0,
    totalWeight: shares.total,
    weighRows: Number(weighRows),
  });

  const survey = yield* ws.sum(
    'surveyBatches',
    { count: Math.ceil(rows / height), cost: 6 * height * cols },
    2 * cols + 1,
    job,
  );
  const spoilt = firstNonFinite(survey.subarray(cols));
  if (spoilt >= 0) {
    // The slower way in names the place of a value that is not finite.
    yield* load(ws, X, table.colRange(0, X.cols));
    throw tooFarApart(spoilt < X.cols ? `column ${spoilt} of X` : 'y');
  }
  const offsets = centre ? survey.slice(0, cols) : origins;
  const factors = survey.slice(cols, 2 * cols).map(unitFactor);
  const tempered = new Float64Array(cols).fill(1);
  const reaches = new Float64Array(cols).fill(Infinity);
  bulks.forEach(({ middle, width }, j) => {
    const reach = centre ? width : Math.abs(middle) + width;
    if (!hasOutliers(survey[cols + j], reach)) return;
    offsets[j] = 0;
    reaches[j] = reach;
    tempered[j] = tempering(survey[cols + j], reach);
  });
  ws.write(mapping.at(1), offsets);
  ws.write(mapping.at(2), factors);
  const squares = yield* ws.sum('standardizeRows', { count: rows, cost: 6 * cols, least: 32 }, cols, job);
  ws.releaseTo(mark);
  return {
    table,
    means: origins.map((origin, j) => origin + offsets[j]),
    factors,
    reaches,
    norms: squares.map((sum, j) => tempered[j] * Math.sqrt(sum)),
  };
}

function sampleBulks(heap: Float64Array, table: Block, { values }: Shares): Bulk[] {
  const { address, rows, cols } = table;
  const counts = (i: number): boolean => values?.[i] !== 0;
  const places = samplePlaces(0, rows, counts);
  const sample = new Float64Array(places.length);
  return Array.from({ length: cols }, (_, j) => {
    const top = (address >>> 3) + j;
    for (let k = 0; k < sample.length; k++) sample[k] = heap[top + places[k] * cols];
    const { middle, width } = bulkOf(sample);
    // A column that is mostly one value is as wide as the nearest of the first few others.
    const others = width > 0 ? [width] : [];
    for (let i = 0; width === 0 && i < rows && others.length < 3; i++)
      if (heap[top + i * cols] !== middle && counts(i)) others.push(Math.abs(heap[top + i * cols] - middle));
    return { middle, width: others.length > 0 ? Math.min(...others) : 0 };
  });
}
