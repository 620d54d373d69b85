// The linear part of every linear model's prediction.
import type { Traits } from '../core/estimator.js';
import { firstNonFinite } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { sliceRows, type SparseParts } from '../core/sparse.js';
import { batchRows, copy, loadBatch, loadSparse } from '../core/transfer.js';
import { product } from '../linalg/blocks/multiply.js';
import { Block } from '../runtime/block.js';
import { predictionOverflow } from '../runtime/errors.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';

export const LINEAR_TRAITS: Traits = { weights: true, sparse: true };

/** From this many outputs and rows on, a matrix product beats a pass over the rows for each output. */
const PRODUCT_OUTPUTS = 4;
const PRODUCT_ROWS = 32;
/** A batch that threads share is this many ordinary ones. */
const SHARED_BATCH = 4;
/** Weights beyond this many, 1 GiB with their transpose, stay out of the workspace when X is sparse. */
const MOST_TRANSPOSED = 2 ** 26;

/** Is given the products of the weights with the rows that start at `from`: a column for each output. */
type Take = (heap: Float64Array, products: Block, from: number) => void;

/** X coefᵀ + intercept, where `coef` holds a row of X.cols weights for each intercept. */
export function* linearScores(X: Rows, coef: Float64Array, intercept: ArrayLike<number>): Work<Matrix> {
  const scores = new Matrix(X.rows, intercept.length);
  yield* multiply(X, coef, (heap, products, from) => {
    addIntercepts(heap, products, from, intercept, scores.data);
  });
  const bad = firstNonFinite(scores.data);
  if (bad >= 0) throw predictionOverflow(Math.floor(bad / scores.cols));
  return scores;
}

/** The first highest of each row's `linearScores`. They are not kept: fresh memory costs as much as they do. */
export function* highestScores(X: Rows, coef: Float64Array, intercept: Float64Array): Work<Int32Array> {
  const best = new Int32Array(X.rows);
  yield* multiply(X, coef, (heap, products, from) => {
    findHighest(heap, products, from, intercept, best);
  });
  return best;
}

function addIntercepts(
  heap: Float64Array,
  products: Block,
  from: number,
  intercept: ArrayLike<number>,
  scores: Float64Array,
): void {
  const { address, rows, cols, rowStep, colStep } = products;
  for (let k = 0; k < cols; k++) {
    const shift = intercept[k];
    for (let i = 0, at = (address >>> 3) + k * colStep; i < rows; i++, at += rowStep)
      scores[(from + i) * cols + k] = heap[at] + shift;
  }
}

function findHighest(
  heap: Float64Array,
  products: Block,
  from: number,
  intercept: Float64Array,
  best: Int32Array,
): void {
  const { address, rows, cols, rowStep, colStep } = products;
  for (let i = 0; i < rows; i++) {
    let top = 0;
    let faults = 0;
    for (let k = 0, at = (address >>> 3) + i * rowStep, highest = -Infinity; k < cols; k++, at += colStep) {
      const score = heap[at] + intercept[k];
      faults += score - score;
      // Arithmetic in place of a branch, which would be mispredicted in most rows.
      top += (k - top) * +(score > highest);
      highest = Math.max(highest, score);
    }
    if (faults !== 0) throw predictionOverflow(from + i);
    best[from + i] = top;
  }
}

/** Rows are multiplied a batch at a time, so X may be of any size. */
function multiply(X: Rows, coef: Float64Array, take: Take): Work {
  const { sparse, cols } = X;
  if (!sparse) return multiplyDense(X, coef, take);
  const repays = coef.length > cols && 4 * sparse.data.length > cols && coef.length <= MOST_TRANSPOSED;
  return (repays ? multiplyByColumn : multiplyInPlace)(sparse, coef, take);
}

function multiplyDense(X: Rows, coef: Float64Array, take: Take): Work {
  return withWorkspace(function* (ws) {
    const { rows, cols } = X;
    const weights = new Block(ws.put(coef).address, coef.length / cols, cols);
    const shared = batchRows({ rows, cols: (cols + weights.rows) / SHARED_BATCH });
    const isProduct = weights.rows >= PRODUCT_OUTPUTS && shared >= PRODUCT_ROWS;
    const room = ws.block(isProduct ? shared : batchRows(X), cols);
    const mark = ws.mark();
    for (let from = 0; from < rows; from += room.rows) {
      if (from > 0) yield progress(from, rows);
      const batch = room.rowRange(0, Math.min(room.rows, rows - from));
      X.copy(from, from + batch.rows, ws.heap, batch.address >>> 3);
      const products = isProduct ? yield* product(ws, batch, weights.t) : dotEach(ws, batch, weights);
      // A value that is not finite spoils its row's products, so only then is the batch searched for it.
      if (Number.isNaN(ws.kernels.magnitude(products.address, batch.rows * weights.rows)))
        loadBatch(ws, X, from, batch);
      take(ws.heap, products, from);
      ws.releaseTo(mark);
    }
  });
}

function dotEach(ws: Workspace, { address, rows, cols }: Block, weights: Block): Block {
  const products = ws.block(weights.rows, rows);
  for (let k = 0; k < weights.rows; k++)
    ws.kernels.dotRows(address, cols, rows, cols, weights.at(k), products.at(k));
  return products.t;
}

function sparseHeight({ rows, data }: SparseParts, outputs: number): number {
  return batchRows({ rows, cols: (data.length / rows + outputs) / SHARED_BATCH });
}

/** With a column's weights side by side, a stored value costs one miss of the cache instead of one for each output. */
function multiplyByColumn(X: SparseParts, coef: Float64Array, take: Take): Work {
  return withWorkspace(function* (ws) {
    const { rows, cols } = X;
    const outputs = coef.length / cols;
    const weights = ws.block(cols, outputs);
    const mark = ws.mark();
    yield copy(ws, new Block(ws.put(coef).address, outputs, cols).t, weights);
    const height = sparseHeight(X, outputs);
    for (let from = 0; from < rows; from += height) {
      if (from > 0) yield progress(from, rows);
      ws.releaseTo(mark);
      const count = Math.min(height, rows - from);
      const part = sliceRows(X, from, from + count);
      const batch = loadSparse(ws, part);
      const products = ws.block(count, outputs);
      const extent = { count, cost: 8 * (part.data.length / count + 1) * (outputs + 4) };
      yield ws.each('sparseScores', extent, batch, weights.address, outputs, products.address);
      take(ws.heap, products, from);
    }
  });
}

/** With one output or few stored values, nothing repays a copy into the workspace. */
function* multiplyInPlace(X: SparseParts, coef: Float64Array, take: Take): Work {
  const { rows, cols } = X;
  const outputs = coef.length / cols;
  const height = sparseHeight(X, outputs);
  const products = new Float64Array(height * outputs);
  for (let from = 0; from < rows; from += height) {
    if (from > 0) yield progress(from, rows);
    const count = Math.min(height, rows - from);
    for (let k = 0; k < outputs; k++) {
      for (let i = 0; i < count; i++) products[i * outputs + k] = sparseDot(X, from + i, coef, k * cols);
    }
    take(products, new Block(0, count, outputs), from);
  }
}

function sparseDot(
  { data, indices, indptr }: SparseParts,
  row: number,
  coef: Float64Array,
  start: number,
): number {
  let sum = 0;
  for (let at = indptr[row], end = indptr[row + 1]; at < end; at++)
    sum += data[at] * coef[start + indices[at]];
  return sum;
}
