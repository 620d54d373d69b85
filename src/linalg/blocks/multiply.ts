// Matrix products: how one is cut into tasks for the GEMM kernel.
import { Product, SLICE_DEPTH } from '../../../assembly/linalg/gemm.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { addInto, zeros } from './arrange.js';

/** The largest block of C in a task: its packed slices of A and B stay in the second-level cache. */
const BLOCK_SIDE = 192;
/** The most depth in a task, which keeps tasks to a few milliseconds. */
const TASK_DEPTH = 1024;
/** A C with fewer entries than this has too few blocks to share, so its depth is split as well. */
const SMALL_RESULT = 128 * 128;
const MOST_PARTS = 32;

/** C += alpha A B. The rows of C must be contiguous. */
export function addProduct(ws: Workspace, a: Block, b: Block, c: Block, alpha = 1): Work {
  return accumulate(ws, { a, b, c, alpha, symmetric: false });
}

/** C += alpha Aᵀ A, on and above the diagonal. What lies below it is left undefined. */
export function addGram(ws: Workspace, a: Block, c: Block, alpha = 1): Work {
  return accumulate(ws, { a: a.t, b: a, c, alpha, symmetric: true });
}

export function* product(ws: Workspace, a: Block, b: Block): Work<Block> {
  const c = yield* zeros(ws, a.rows, b.cols);
  yield* addProduct(ws, a, b, c);
  return c;
}

/** The upper triangle of Aᵀ A. */
export function* gram(ws: Workspace, a: Block): Work<Block> {
  const c = yield* zeros(ws, a.cols, a.cols);
  yield* addGram(ws, a, c);
  return c;
}

interface Operands {
  a: Block;
  b: Block;
  c: Block;
  alpha: number;
  symmetric: boolean;
}

/** How the depth is split decides the rounding, so it depends on the shapes alone. */
function* accumulate(ws: Workspace, operands: Operands): Work {
  const { a, b, c } = operands;
  const depth = a.cols;
  if (c.rows === 0 || c.cols === 0 || depth === 0) return;
  const mark = ws.mark();
  const parts = c.rows * c.cols < SMALL_RESULT ? Math.min(MOST_PARTS, Math.ceil(depth / SLICE_DEPTH)) : 1;
  const partials = parts > 1 ? yield* zeros(ws, parts * c.rows, c.cols) : c;
  for (let from = 0; from < depth; from += parts * TASK_DEPTH) {
    const to = Math.min(depth, from + parts * TASK_DEPTH);
    yield* multiplySlab(
      ws,
      { ...operands, a: a.colRange(from, to), b: b.rowRange(from, to), c: partials },
      parts,
    );
  }
  for (let part = 0; parts > 1 && part < parts; part++)
    yield addInto(ws, partials.rowRange(part * c.rows, (part + 1) * c.rows), c);
  ws.releaseTo(mark);
}

function* multiplySlab(ws: Workspace, { a, b, c, alpha, symmetric }: Operands, parts: number): Work {
  const { rows, cols: depth } = a;
  const { cols } = b;
  const partDepth = Math.ceil(depth / parts);
  const side = blockSide(rows, cols, parts, ws.threads);
  const blockRows = evenSide(rows, side);
  const blockCols = evenSide(cols, side);
  // prettier-ignore
  const record = ws.record(Product, {
    a: a.address, aRowStep: a.rowStep, aDepthStep: a.colStep,
    b: b.address, bColStep: b.colStep, bDepthStep: b.rowStep,
    c: c.address, cRowStep: c.rowStep, cPartStep: rows * c.rowStep,
    rows, cols, depth, alpha, blockRows, blockCols, partDepth, symmetric: Number(symmetric),
  });
  const count = Math.ceil(rows / blockRows) * Math.ceil(cols / blockCols) * parts;
  const scratch = (blockRows + blockCols) * Math.min(partDepth, SLICE_DEPTH);
  yield* ws.eachWithScratch(
    'multiplyBlocks',
    { count, cost: 2 * blockRows * blockCols * partDepth },
    scratch,
    record,
  );
}

/** Large blocks pack least; smaller ones are used until every thread has a few. */
function blockSide(rows: number, cols: number, parts: number, threads: number): number {
  const wanted = threads === 1 ? 1 : 3 * threads;
  let side = BLOCK_SIDE;
  while (side > 48 && Math.ceil(rows / side) * Math.ceil(cols / side) * parts < wanted) side /= 2;
  return side;
}

/** The multiple of four that cuts `length` into equal pieces of at most `side`. */
function evenSide(length: number, side: number): number {
  return 4 * Math.ceil(length / Math.ceil(length / side) / 4);
}
