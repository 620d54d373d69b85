import { Summary } from '../../assembly/preprocess/summary.js';
import { sumOf } from '../core/lists.js';
import type { Rows } from '../core/rows.js';
import { batchRows, loadBatch } from '../core/transfer.js';
import type { Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';
import { overflow } from './overflow.js';

/** For each column, over the values that are present and have weight. A column with none reads as a constant 0. */
export interface ColumnSummary {
  least: Float64Array;
  most: Float64Array;
  /** The mean is origin + offset, which one number may be too coarse to hold. */
  origin: Float64Array;
  offset: Float64Array;
  /** The standard deviation, if it was asked for. */
  deviation: Float64Array;
}

/** Merging a batch costs about as much as this many rows, so even a wide table takes them together. */
const LEAST_HEIGHT = 32;

/** Reads X once, a batch at a time, so it may be of any size. */
export function summarizeColumns(
  X: Rows,
  weights: Float64Array | null,
  { spreads }: { spreads: boolean },
): Work<ColumnSummary> {
  return withWorkspace(function* (ws) {
    const { rows, cols } = X;
    const height = Math.min(rows, Math.max(LEAST_HEIGHT, batchRows(X)));
    const batch = ws.block(height + 1, cols);
    const size = Math.ceil(cols / 2) * Summary.size;
    const summaries = ws.floats(size);
    ws.kernels.clear(summaries, size);
    // Weights that add up to 1 at most keep every sum within the range of its column.
    const total = weights ? sumOf(weights) : 2 ** Math.ceil(Math.log2(rows));
    const shares = ws.put(new Float64Array(height).fill(1 / total)).address;
    for (let from = 0; from < rows; from += height) {
      const count = Math.min(height, rows - from);
      if (weights)
        ws.write(
          shares,
          weights.subarray(from, from + count).map((weight) => weight / total),
        );
      loadBatch(ws, X, from, batch.rowRange(0, count));
      ws.kernels.summarizeBatch(batch.address, count, cols, shares, summaries, Number(spreads));
      yield;
    }

    const read = (field: Summary): Float64Array =>
      new Float64Array(cols).map((_, j) => ws.heap[(ws.kernels.summaryOf(summaries, j) >>> 3) + field]);
    const [least, most] = [read(Summary.least), read(Summary.most)];
    const tooWide = most.findIndex((value, j) => value - least[j] === Infinity);
    if (tooWide >= 0) throw overflow(`The range of column ${tooWide} of X`);
    return {
      least,
      most,
      origin: read(Summary.origin),
      offset: read(Summary.offset),
      deviation: read(Summary.deviation),
    };
  });
}
