// Every solver works on centred columns of about unit spread, so that units and offsets cost neither
// precision nor steps. Each factor is a power of two, which rounds nothing.
import { Standardizing } from '../../../assembly/table/standardize.js';
import { firstNonFinite } from '../../core/floats.js';
import type { Rows } from '../../core/rows.js';
import type { SparseParts } from '../../core/sparse.js';
import { batchRows, load } from '../../core/transfer.js';
import { unitFactor } from '../../linalg/blocks/arrange.js';
import { Block } from '../../runtime/block.js';
import { NumericalError } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';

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
}

export interface Treatment {
  centre: boolean;
  /** Whether to multiply each row by the root of its weight, as least squares wants. */
  weighRows: boolean;
}

function tooFarApart(name: string): NumericalError {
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
  { centre, weighRows }: Treatment,
): Work<Columns & { table: Block }> {
  const table = ws.block(X.rows, X.cols + (y ? 1 : 0));
  const { rows, cols } = table;
  const height = batchRows(X);
  for (let from = 0; from < rows; from += height) {
    const to = Math.min(rows, from + height);
    X.copy(from, to, ws.heap, table.at(to) / 8 - (to - from) * X.cols);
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
  const mapping = ws.block(3, cols);
  ws.write(mapping.at(0), origins);
  const job = ws.record(Standardizing, {
    ...{ table: table.address, rows, cols, batchRows: height, lastColumn, mapping: mapping.address },
    ...{
      weights: shares.values ? ws.put(shares.values).address : 0,
      totalWeight: shares.total,
      weighRows: Number(weighRows),
    },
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
  ws.write(mapping.at(1), offsets);
  ws.write(mapping.at(2), factors);
  const squares = yield* ws.sum('standardizeRows', { count: rows, cost: 6 * cols, least: 32 }, cols, job);
  ws.releaseTo(mark);
  return {
    table,
    means: origins.map((origin, j) => origin + offsets[j]),
    factors,
    norms: squares.map(Math.sqrt),
  };
}

export interface SparseColumns extends Columns {
  /** The table by columns, scaled but not fully centred. */
  columns: SparseParts;
  /** The mean that is left in each, which solvers take off as they go. */
  offsets: Float64Array;
}

/** Standardises the columns of a sparse table in place. They are the rows of `columns`. */
export function standardizeSparse(
  columns: SparseParts,
  shares: Shares,
  { centre, weighRows }: Treatment,
): SparseColumns {
  const { data, indices, indptr } = columns;
  const [means, factors, norms, offsets] = [0, 1, 2, 3].map(() => new Float64Array(columns.rows));
  const weightAt = (k: number): number => (shares.values ? shares.values[indices[k]] : 1);
  for (let j = 0; j < columns.rows; j++) {
    const [from, to] = [indptr[j], indptr[j + 1]];
    let [stored, storedWeight, origin, spread, sum, squares] = [0, 0, 0, 0, 0, 0];
    for (let k = from; k < to; k++) {
      if (weightAt(k) === 0) continue;
      stored++;
      storedWeight += weightAt(k);
      origin = data[k];
    }
    // Only a column without zeros can have a mean far beyond its spread, and that one can be shifted in place.
    if (!centre || stored < shares.rows) origin = 0;
    for (let k = from; k < to; k++) {
      data[k] = weightAt(k) > 0 ? data[k] - origin : 0;
      spread = Math.max(spread, Math.abs(data[k]));
    }
    if (spread === Infinity) throw tooFarApart(`column ${j} of X`);
    factors[j] = unitFactor(spread);
    for (let k = from; k < to; k++) sum += weightAt(k) * (data[k] *= factors[j]);
    offsets[j] = centre ? sum / shares.total : 0;
    for (let k = from; k < to; k++) {
      squares += weightAt(k) * (data[k] - offsets[j]) ** 2;
      if (weighRows) data[k] *= Math.sqrt(weightAt(k));
    }
    means[j] = origin + offsets[j] / factors[j];
    norms[j] = Math.sqrt(squares + Math.max(0, shares.total - storedWeight) * offsets[j] ** 2);
  }
  return { columns, means, factors, norms, offsets };
}
