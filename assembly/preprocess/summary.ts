// The extremes, means and standard deviations of columns with gaps. Each batch of rows is summarised exactly, in two
// passes, and merged into the whole (Chan, Golub and LeVeque). Values are measured from one of the column's own, so
// that an offset costs no precision and a constant has no spread at all; and in units of their range, so that no
// square overflows or vanishes.
import { measurePair, squarePair } from '../machine/column-pair';
import { addF64, atF64, getF64, setF64 } from '../machine/memory';

/** The fields of a column's summary. Columns go in pairs, with their two values of each field side by side. */
export enum Summary {
  origin = 0,
  batchOffset = 2,
  batchFactor = 4,
  batchLeast = 6,
  batchMost = 8,
  batchWeight = 10,
  batchSum = 12,
  batchSquares = 14,
  least = 16,
  most = 18,
  weight = 20,
  /** The mean, less the origin. */
  offset = 22,
  deviation = 24,
  /** The values that a pair takes up. */
  size = 26,
}

export function summaryOf(summaries: usize, col: i32): usize {
  return atF64(summaries, (col >> 1) * Summary.size + (col & 1));
}

function findOrigin(summary: usize, x: usize, rows: i32, cols: i32, weights: usize): void {
  for (let i = 0; i < rows; i++) {
    const value = getF64(x, i * cols);
    if (value != value || getF64(weights, i) == 0) continue;
    setF64(summary, Summary.origin, value);
    return;
  }
}

function chooseMapping(summary: usize): void {
  const range = getF64(summary, Summary.batchMost) - getF64(summary, Summary.batchLeast);
  setF64(
    summary,
    Summary.batchOffset,
    getF64(summary, Summary.batchSum) / getF64(summary, Summary.batchWeight),
  );
  setF64(summary, Summary.batchFactor, 1 / Math.max(range, 1e-300));
}

function merge(summary: usize): void {
  const before = getF64(summary, Summary.weight);
  const added = getF64(summary, Summary.batchWeight);
  if (added == 0) return;
  const total = before + added;
  const least = getF64(summary, Summary.batchLeast);
  const most = getF64(summary, Summary.batchMost);
  const shift = getF64(summary, Summary.batchOffset) - getF64(summary, Summary.offset);
  const earlier = Math.sqrt(before / total) * getF64(summary, Summary.deviation);
  const within =
    Math.sqrt(getF64(summary, Summary.batchSquares) / total) / getF64(summary, Summary.batchFactor);
  const between = Math.sqrt((before / total) * (added / total)) * shift;
  setF64(summary, Summary.deviation, Math.hypot(earlier, Math.hypot(within, between)));
  addF64(summary, Summary.offset, (added / total) * shift);
  setF64(summary, Summary.least, before > 0 ? Math.min(getF64(summary, Summary.least), least) : least);
  setF64(summary, Summary.most, before > 0 ? Math.max(getF64(summary, Summary.most), most) : most);
  setF64(summary, Summary.weight, total);
}

/**
 * Merges a batch into `summaries`, which start as zeros; their deviations mean something only with `spreads` set.
 * With an odd number of columns, one value after the batch is read, to no effect.
 */
export function summarizeBatch(
  batch: usize,
  rows: i32,
  cols: i32,
  weights: usize,
  summaries: usize,
  spreads: i32,
): void {
  for (let j = 0; j < cols; j += 2) {
    const x = atF64(batch, j);
    const pair = summaryOf(summaries, j);
    const lanes = j + 1 < cols ? 2 : 1;
    for (let lane = 0; lane < lanes; lane++) {
      const summary = atF64(pair, lane);
      if (getF64(summary, Summary.weight) == 0) findOrigin(summary, atF64(x, lane), rows, cols, weights);
    }
    measurePair(x, rows, cols, weights, pair, atF64(pair, Summary.batchLeast));
    for (let lane = 0; lane < lanes; lane++) chooseMapping(atF64(pair, lane));
    if (spreads != 0) squarePair(x, rows, cols, weights, pair, atF64(pair, Summary.batchSquares));
    for (let lane = 0; lane < lanes; lane++) merge(atF64(pair, lane));
  }
}
