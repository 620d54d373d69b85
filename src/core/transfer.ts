// Moving tables into a workspace, within it, and out again.
import { Sparse } from '../../assembly/sparse/products.js';
import { Block } from '../runtime/block.js';
import type { Step, Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { checkValues, newFloats } from './floats.js';
import { Matrix } from './matrix.js';
import type { Rows } from './rows.js';
import type { SparseParts } from './sparse.js';

/** Values moved at a time, 128 KiB: they are checked and put in place while still in cache. */
const BATCH_VALUES = 16_384;

/** The rows of that width which make one batch. */
export function batchRows({ rows, cols }: { rows: number; cols: number }): number {
  return Math.min(rows, Math.ceil(BATCH_VALUES / cols));
}

/**
 * Fills the dense `batch` with rows of `source`, starting at `from`, and refuses any value that it may not hold.
 * Returns the largest |entry|, or NaN where one is missing.
 */
export function loadBatch(ws: Workspace, source: Rows, from: number, batch: Block): number {
  const count = batch.rows * source.cols;
  source.copy(from, from + batch.rows, ws.heap, batch.address >>> 3);
  const largest = ws.kernels.magnitude(batch.address, count);
  if (Number.isNaN(largest))
    checkValues(source, ws.heap.subarray(batch.address / 8, batch.address / 8 + count), from);
  return largest;
}

/** Copies all of `source` into `target`, which may have any layout. Returns what `loadBatch` does. */
export function* load(ws: Workspace, source: Rows, target: Block): Work<number> {
  const mark = ws.mark();
  const height = batchRows(source);
  const staging = target.isDense ? null : ws.block(height, source.cols);
  let largest = 0;
  for (let from = 0; from < source.rows; from += height) {
    const part = target.rowRange(from, Math.min(source.rows, from + height));
    const batch = staging?.rowRange(0, part.rows) ?? part;
    largest = Math.max(largest, loadBatch(ws, source, from, batch));
    yield staging ? copy(ws, batch, part) : undefined;
  }
  ws.releaseTo(mark);
  return largest;
}

/** To be yielded: copies between blocks of one shape. The target's rows or its columns must be contiguous. */
export function copy(ws: Workspace, source: Block, target: Block): Step {
  const [from, to] = target.colStep === 1 ? [source, target] : [source.t, target.t];
  const extent = { count: to.rows, cost: 4 * to.cols, least: 8 };
  return ws.each(
    'copyRows',
    extent,
    from.address,
    from.rowStep,
    from.colStep,
    to.cols,
    to.address,
    to.rowStep,
  );
}

/** A dense copy of `source`. */
export function* duplicate(ws: Workspace, source: Block): Work<Block> {
  const target = ws.block(source.rows, source.cols);
  yield copy(ws, source, target);
  return target;
}

/** Copies a block out of the workspace. */
export function* unload(ws: Workspace, source: Block): Work<Matrix> {
  const { rows, cols } = source;
  const mark = ws.mark();
  const data = newFloats(rows * cols);
  const height = batchRows(source);
  const staging = source.isDense ? null : ws.block(height, cols);
  for (let from = 0; from < rows; from += height) {
    const part = source.rowRange(from, Math.min(rows, from + height));
    yield staging ? copy(ws, part, new Block(staging.address, part.rows, cols)) : undefined;
    const start = (staging ?? part).address / 8;
    data.set(ws.heap.subarray(start, start + part.rows * cols), from * cols);
  }
  ws.releaseTo(mark);
  return new Matrix(rows, cols, data);
}

/** A sparse table in a workspace: the address of the record that kernels read it by. */
export function loadSparse(ws: Workspace, { data, indices, indptr }: SparseParts): number {
  return ws.words(Sparse, {
    data: ws.put(data).address,
    indices: ws.putInts(indices),
    indptr: ws.putInts(indptr),
  });
}
