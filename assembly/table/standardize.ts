// Centring and scaling the columns of a row-major table. Deviations are taken from a row of the table, the
// origin, and not from a rounded mean, so that large offsets such as timestamps cost no precision and a
// constant column is exactly 0.
import { addDeviations, standardize } from '../machine/columns';
import { lesser } from '../machine/integer';
import { addF64, atF64, getF64, setF64 } from '../machine/memory';
import { clear, magnitude, scale } from '../machine/vector';

/** The fields of the record that describes the job. */
export enum Standardizing {
  table,
  rows,
  cols,
  /** One value a row, or 0 for equal weights. */
  weights,
  totalWeight,
  /** 1 multiplies each row by the root of its weight. */
  weighRows,
  /** The origins, the offsets and the factors, `cols` values each. */
  mapping,
  batchRows,
  /**
   * The values of the last column, or 0 if the table is whole. Until they are added, each batch of rows lies
   * packed at the end of its place in the table.
   */
  lastColumn,
}

export function weightOf(weights: usize, i: i32): f64 {
  return weights == 0 ? 1 : getF64(weights, i);
}

/**
 * Completes and checks batches [from, to) while each is in cache. `sums` gathers the weighted mean of x − origin
 * (cols values), then that of |x − origin|, then a last value that is NaN if any x is not finite.
 */
export function surveyBatches(from: i32, to: i32, sums: usize, job: usize): void {
  const cols = <i32>getF64(job, Standardizing.cols);
  const height = <i32>getF64(job, Standardizing.batchRows);
  const weights = <usize>getF64(job, Standardizing.weights);
  const last = <usize>getF64(job, Standardizing.lastColumn);
  const origin = <usize>getF64(job, Standardizing.mapping);
  const perWeight = 1 / getF64(job, Standardizing.totalWeight);
  for (let first = from * height; first < to * height; first += height) {
    const rows = lesser(height, <i32>getF64(job, Standardizing.rows) - first);
    const batch = atF64(<usize>getF64(job, Standardizing.table), first * cols);
    for (let i = 0; i < rows; i++) {
      const row = atF64(batch, i * cols);
      if (last != 0) {
        scale(1, atF64(row, rows - i), row, cols - 1);
        setF64(row, cols - 1, getF64(last, first + i));
      }
      const share = weightOf(weights, first + i) * perWeight;
      // A value that is not finite spoils its column's sums, unless its row has no weight.
      if (share > 0) addDeviations(row, cols, share, origin, sums, atF64(sums, cols));
      else addF64(sums, 2 * cols, 0 * magnitude(row, cols));
    }
  }
}

/** Rewrites each row as (x − origin − offset) factor, and gathers the columns' weighted sums of squares. */
export function standardizeRows(from: i32, to: i32, squares: usize, job: usize): void {
  const table = <usize>getF64(job, Standardizing.table);
  const cols = <i32>getF64(job, Standardizing.cols);
  const weights = <usize>getF64(job, Standardizing.weights);
  const mapping = <usize>getF64(job, Standardizing.mapping);
  const weighRows = getF64(job, Standardizing.weighRows) == 1;
  for (let i = from; i < to; i++) {
    const row = atF64(table, i * cols);
    const root = Math.sqrt(weightOf(weights, i));
    if (root == 0) {
      clear(row, cols);
      continue;
    }
    standardize(row, cols, root, mapping, atF64(mapping, cols), atF64(mapping, 2 * cols), squares);
    if (!weighRows && root != 1) scale(1 / root, row, row, cols);
  }
}
