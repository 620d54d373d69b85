// The mean and the spread of each column within each class, for dense or sparse rows.
import { Standardizing } from '../../assembly/table/standardize.js';
import { newFloats } from '../core/floats.js';
import type { Rows } from '../core/rows.js';
import { eachSparseRow, type SparseParts } from '../core/sparse.js';
import { pickedRows } from '../core/take-rows.js';
import { batchRows, loadBatch } from '../core/transfer.js';
import { summarizeColumns, type ColumnSummary } from '../preprocess/column-summary.js';
import type { Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';

/** Of x · scale − origin. Those by class are at `code * cols + col`. */
export interface Moments {
  mean: Float64Array;
  /** The variance of the values that are present, times the rows in the class. */
  squares: Float64Array;
  /** A power of two: 1, unless squares would overflow or vanish. */
  scale: Float64Array;
  origin: Float64Array;
  hasNegatives: boolean;
}

export interface Grouping {
  /** The rows in each class, and each row's class. Without codes there is one. */
  sizes: number[];
  codes?: Int32Array;
}

function scaleFor(largest: number): number {
  return largest > 1e100 ? 2 ** -600 : largest > 0 && largest < 1e-100 ? 2 ** 600 : 1;
}

function* denseMoments(X: Rows, { sizes, codes }: Grouping): Work<Moments> {
  const members = sizes.map((): number[] => []);
  codes?.forEach((code, row) => members[code].push(row));
  const summaries: ColumnSummary[] = [];
  for (const rows of members)
    summaries.push(yield* summarizeColumns(codes ? pickedRows(X, rows) : X, null, { spreads: true }));
  const scale = newFloats(X.cols).map((_, col) =>
    scaleFor(summaries.reduce((size, { least, most }) => Math.max(size, -least[col], most[col]), 0)),
  );
  const origin = scale.map((factor, col) => factor * summaries[0].origin[col]);
  const [mean, squares] = [0, 1].map(() => newFloats(sizes.length * X.cols));
  summaries.forEach((own, code) => {
    scale.forEach((factor, col) => {
      mean[code * X.cols + col] = own.origin[col] * factor - origin[col] + own.offset[col] * factor;
      squares[code * X.cols + col] = (own.deviation[col] * factor) ** 2 * sizes[code];
    });
  });
  const hasNegatives = summaries.some(({ least }) => least.some((value) => value < 0));
  return { mean, squares, scale, origin, hasNegatives };
}

/** Welford's update over the stored values, which the zeros then join as one block. */
function* sparseMoments(X: SparseParts, { sizes, codes }: Grouping): Work<Moments> {
  const { cols, data, indices, indptr } = X;
  const [count, mean, squares] = [0, 1, 2].map(() => newFloats(sizes.length * cols));
  const largest = newFloats(cols);
  let least = 0;
  yield* eachSparseRow(X, (row) => {
    for (let k = indptr[row]; k < indptr[row + 1]; k++) {
      largest[indices[k]] = Math.max(largest[indices[k]], Math.abs(data[k]));
      if (data[k] < least) least = data[k];
    }
  });
  const scale = largest.map(scaleFor);
  yield* eachSparseRow(X, (row) => {
    const first = codes ? codes[row] * cols : 0;
    for (let k = indptr[row]; k < indptr[row + 1]; k++) {
      const x = data[k] * scale[indices[k]];
      const at = first + indices[k];
      const step = x - mean[at];
      mean[at] += step / ++count[at];
      squares[at] += step * (x - mean[at]);
    }
  });
  count.forEach((stored, at) => {
    const size = sizes[Math.floor(at / cols)];
    squares[at] += (mean[at] ** 2 * stored * (size - stored)) / size;
    mean[at] *= stored / size;
  });
  return { mean, squares, scale, origin: newFloats(cols), hasNegatives: least < 0 };
}

export function momentsOf(X: Rows, grouping: Grouping): Work<Moments> {
  return X.sparse ? sparseMoments(X.sparse, grouping) : denseMoments(X, grouping);
}

function denseProducts(X: Rows, { origin, scale }: Moments, target: Float64Array): Work<Float64Array> {
  return withWorkspace(function* (ws) {
    const { rows, cols } = X;
    const batch = ws.block(batchRows(X), cols);
    const [products, squares, partners] = [newFloats(cols), newFloats(cols), target].map(
      (values) => ws.put(values).address,
    );
    const mapping = ws.put([...origin.map((start, col) => start / scale[col]), ...newFloats(cols), ...scale]);
    const job = ws.record(Standardizing, {
      table: batch.address,
      cols,
      mapping: mapping.address,
      weights: 0,
      weighRows: 0,
      rows,
      totalWeight: rows,
      batchRows: batch.rows,
      lastColumn: 0,
    });
    for (let from = 0; from < rows; from += batch.rows) {
      const count = Math.min(batch.rows, rows - from);
      loadBatch(ws, X, from, batch.rowRange(0, count));
      ws.kernels.standardizeRows(0, count, squares, job);
      ws.kernels.combineRows(batch.address, cols, count, cols, partners + 8 * from, products);
      yield;
    }
    return ws.read(products, cols);
  });
}

/** For each column, the sum of (x · scale − origin) · target. */
export function* productsWith(X: Rows, moments: Moments, target: Float64Array): Work<Float64Array> {
  if (!X.sparse) return yield* denseProducts(X, moments, target);
  const { data, indices, indptr } = X.sparse;
  const products = newFloats(X.cols);
  yield* eachSparseRow(X.sparse, (row) => {
    for (let k = indptr[row]; k < indptr[row + 1]; k++)
      products[indices[k]] += data[k] * moments.scale[indices[k]] * target[row];
  });
  return products;
}
