// Every solver works on centred columns of about unit spread, so that units and offsets cost neither
// precision nor steps. Each factor is a power of two, which rounds nothing.
import type { SparseParts } from '../../core/sparse.js';
import { unitFactor } from '../../linalg/blocks/arrange.js';
import type { Block } from '../../runtime/block.js';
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

export interface Standardizing {
  centre: boolean;
  /** Whether to multiply each row by the root of its weight, as least squares wants. */
  weighRows: boolean;
  /** How messages refer to a column. */
  nameOf?: (column: number) => string;
}

function checkRange(
  spreads: Float64Array,
  nameOf = (column: number): string => `column ${column} of X`,
): void {
  const column = spreads.findIndex((spread) => !Number.isFinite(spread));
  if (column >= 0)
    throw new NumericalError(
      `The values in ${nameOf(column)} lie further apart than 64-bit numbers can hold. Scale them down.`,
    );
}

/** Standardises a dense table in place. */
export function* standardize(
  ws: Workspace,
  table: Block,
  shares: Shares,
  { centre, weighRows, nameOf }: Standardizing,
): Work<Columns> {
  const { address, rows, cols } = table;
  const mark = ws.mark();
  const weights = shares.values ? ws.put(shares.values).address : 0;
  const origins = centre ? ws.read(table.at(shares.heaviest), cols) : new Float64Array(cols);
  const mapping = ws.block(3, cols);
  ws.write(mapping.at(0), origins);
  const extent = { count: rows, cost: 6 * cols, least: 32 };
  const deviations = yield* ws.sum(
    'meanDeviations',
    extent,
    2 * cols,
    address,
    cols,
    weights,
    shares.total,
    mapping.address,
  );
  checkRange(deviations.subarray(cols), nameOf);
  const offsets = centre ? deviations.slice(0, cols) : origins;
  const factors = deviations.slice(cols).map(unitFactor);
  ws.write(mapping.at(1), offsets);
  ws.write(mapping.at(2), factors);
  const squares = yield* ws.sum(
    'standardizeRows',
    extent,
    cols,
    address,
    cols,
    weights,
    mapping.address,
    Number(weighRows),
  );
  ws.releaseTo(mark);
  return { means: origins.map((origin, j) => origin + offsets[j]), factors, norms: squares.map(Math.sqrt) };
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
  { centre, weighRows }: Standardizing,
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
    checkRange(Float64Array.of(spread), () => `column ${j} of X`);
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
