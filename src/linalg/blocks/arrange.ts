// Filling, scaling and reordering blocks.
import { copy } from '../../core/transfer.js';
import type { Block } from '../../runtime/block.js';
import type { Step, Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';

export function* zeros(ws: Workspace, rows: number, cols: number): Work<Block> {
  const block = ws.block(rows, cols);
  yield ws.each('clearRows', { count: rows, cost: 2 * cols }, block.address, cols, cols);
  return block;
}

/** Ones on the diagonal and zeros elsewhere. */
export function* identity(ws: Workspace, rows: number, cols = rows): Work<Block> {
  const block = yield* zeros(ws, rows, cols);
  for (let i = 0; i < Math.min(rows, cols); i++) ws.set(block, i, i, 1);
  return block;
}

/** Multiplies row i by factors[i]; for columns, pass the transpose. */
export function* scaleRows(ws: Workspace, block: Block, factors: ArrayLike<number>): Work {
  const mark = ws.mark();
  const { address } = ws.put(factors);
  const [stored, perRow, perCol] = block.colStep === 1 ? [block, 1, 0] : [block.t, 0, 1];
  const extent = { count: stored.rows, cost: 4 * stored.cols };
  yield ws.each('scaleEntries', extent, stored.address, stored.rowStep, stored.cols, address, perRow, perCol);
  ws.releaseTo(mark);
}

/** A dense block whose row i is row order[i] of `source`. */
export function* pickRows(ws: Workspace, source: Block, order: number[]): Work<Block> {
  const picked = ws.block(order.length, source.cols);
  for (const [i, row] of order.entries())
    yield copy(ws, source.rowRange(row, row + 1), picked.rowRange(i, i + 1));
  return picked;
}

/** To be yielded: target += source, for blocks with contiguous rows. */
export function addInto(ws: Workspace, source: Block, target: Block): Step {
  const extent = { count: target.rows, cost: 4 * target.cols };
  return ws.each(
    'addRows',
    extent,
    source.address,
    source.rowStep,
    target.cols,
    target.address,
    target.rowStep,
  );
}

/** The largest |entry| of each row of a block with contiguous rows. */
export function rowMagnitudes(ws: Workspace, block: Block): Float64Array {
  return new Float64Array(block.rows).map((_, i) => ws.kernels.magnitude(block.at(i), block.cols));
}

/** The power of two that brings `size` near 1. Scaling by it rounds nothing. */
export function unitFactor(size: number): number {
  return size === 0 ? 1 : 2 ** Math.min(1000, Math.max(-1000, -Math.round(Math.log2(size))));
}

/** Multiplies every entry by `factor`. */
export function* scaleAll(ws: Workspace, block: Block, factor: number): Work {
  if (factor !== 1) yield* scaleRows(ws, block, new Float64Array(block.rows).fill(factor));
}

export function indices(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}
