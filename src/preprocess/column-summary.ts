// The extremes, means and standard deviations of columns with gaps, in one reading of the table. Each batch of rows
// is summarised exactly, in two passes, and merged into the whole (Chan, Golub and LeVeque, 1979). Values are
// measured from one of the column's own, so that an offset costs no precision and a constant has no spread at all;
// and in units of their range, so that no square overflows or vanishes.
import type { Rows } from '../core/rows.js';
import { batchRows } from '../core/transfer.js';
import type { Work } from '../runtime/work.js';
import { inBatches, overflow } from './batches.js';

/** Over the values that are present and have weight. A column with none reads as a constant 0. */
export class ColumnSummary {
  least = 0;
  most = 0;
  /** The mean is origin + offset, which one number may be too coarse to hold. */
  origin = 0;
  offset = 0;
  deviation = 0;
  #weight = 0;

  /** Takes in `values[start]`, `values[start + step]`, …, which have the `weights`. */
  add(values: Float64Array, start: number, step: number, weights: Float64Array): void {
    let [least, most, weight, sum] = [Infinity, -Infinity, 0, 0];
    let origin = this.#weight > 0 ? this.origin : NaN;
    for (let i = 0, at = start; at < values.length; i++, at += step) {
      const value = values[at];
      if (Number.isNaN(value) || weights[i] === 0) continue;
      if (Number.isNaN(origin)) origin = value;
      if (value < least) least = value;
      if (value > most) most = value;
      weight += weights[i];
      sum += weights[i] * (value - origin);
    }
    if (weight === 0) return;

    const offset = sum / weight;
    const unit = Math.max(most - least, 1e-300);
    const perUnit = 1 / unit;
    let squares = 0;
    for (let i = 0, at = start; most > least && at < values.length; i++, at += step) {
      const distance = (values[at] - origin - offset) * perUnit;
      if (!Number.isNaN(distance) && weights[i] > 0) squares += weights[i] * distance * distance;
    }

    const total = this.#weight + weight;
    const [before, added] = [this.#weight / total, weight / total];
    this.deviation = Math.hypot(
      Math.sqrt(before) * this.deviation,
      Math.sqrt(squares / total) * unit,
      Math.sqrt(before * added) * (offset - this.offset),
    );
    this.offset += added * (offset - this.offset);
    this.origin = origin;
    this.least = before > 0 ? Math.min(this.least, least) : least;
    this.most = before > 0 ? Math.max(this.most, most) : most;
    this.#weight = total;
  }
}

/** Merging costs about as much as this many rows, so even a wide table takes them together. */
const LEAST_HEIGHT = 32;

export function* summarizeColumns(X: Rows, weights: Float64Array | null): Work<ColumnSummary[]> {
  const columns = Array.from({ length: X.cols }, () => new ColumnSummary());
  const height = Math.max(LEAST_HEIGHT, batchRows(X));
  // Weights that add up to 1 at most keep every sum within the range of its column.
  const total = weights?.reduce((sum, weight) => sum + weight) ?? 2 ** Math.ceil(Math.log2(X.rows));
  const shares = new Float64Array(height).fill(1 / total);
  yield* inBatches(X, height, (values, from) => {
    weights?.subarray(from, from + height).forEach((weight, i) => (shares[i] = weight / total));
    for (let j = 0; j < X.cols; j++) columns[j].add(values, j, X.cols, shares);
  });
  const tooWide = columns.findIndex(({ least, most }) => most - least === Infinity);
  if (tooWide >= 0) throw overflow(`The range of column ${tooWide} of X`);
  return columns;
}
