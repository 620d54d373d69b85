// C += alpha A B, packed and blocked after Goto and van de Geijn (2008).
//
// A task owns one block of C and one part of the depth. It packs slices of A and B into its thread's
// scratch, and runs the 4 x 4 tile over them. Each entry of C sums its depth in the same order
// whatever the shape of the blocks.
import { lesser, quotient } from '../machine/integer';
import { atF64, getF64, setF64 } from '../machine/memory';
import { multiplyTile, packPanel } from '../machine/tile';

/** Depth packed at once: two panels of it stay in the first-level cache. */
export const SLICE_DEPTH = 256;

/** Depth packed across all panels before moving on, when the source's cache lines run across panels. */
const STRIDED_DEPTH = 16;

/** The fields of the record that describes a product. */
export enum Product {
  a,
  aRowStep,
  aDepthStep,
  b,
  bColStep,
  bDepthStep,
  c,
  cRowStep,
  /** Elements between the copies of C that the parts of the depth add into. */
  cPartStep,
  rows,
  cols,
  depth,
  alpha,
  blockRows,
  blockCols,
  partDepth,
  /** 1 when B is Aᵀ and blocks are square: tiles below the diagonal are skipped. */
  symmetric,
}

function field(product: usize, name: Product): i32 {
  return <i32>getF64(product, name);
}

/** Tasks count blocks of C row by row, then parts of the depth. */
export function multiplyBlocks(from: i32, to: i32, scratch: usize, product: usize): void {
  const blockRows = field(product, Product.blockRows);
  const blockCols = field(product, Product.blockCols);
  const down = quotient(field(product, Product.rows) + blockRows - 1, blockRows);
  const across = quotient(field(product, Product.cols) + blockCols - 1, blockCols);
  for (let task = from; task < to; task++) {
    const row = (quotient(task, across) % down) * blockRows;
    const col = (task % across) * blockCols;
    if (field(product, Product.symmetric) == 1 && col < row) continue;
    multiplyBlock(product, row, col, quotient(task, down * across), scratch);
  }
}

function multiplyBlock(product: usize, row: i32, col: i32, part: i32, scratch: usize): void {
  const rows = lesser(field(product, Product.blockRows), field(product, Product.rows) - row);
  const cols = lesser(field(product, Product.blockCols), field(product, Product.cols) - col);
  const aRowStep = field(product, Product.aRowStep);
  const aDepthStep = field(product, Product.aDepthStep);
  const bColStep = field(product, Product.bColStep);
  const bDepthStep = field(product, Product.bDepthStep);
  const cRowStep = field(product, Product.cRowStep);
  const a = atF64(<usize>getF64(product, Product.a), row * aRowStep);
  const b = atF64(<usize>getF64(product, Product.b), col * bColStep);
  const c = atF64(
    <usize>getF64(product, Product.c),
    part * field(product, Product.cPartStep) + row * cRowStep + col,
  );
  const onDiagonal = field(product, Product.symmetric) == 1 && row == col;
  const start = part * field(product, Product.partDepth);
  const end = lesser(field(product, Product.depth), start + field(product, Product.partDepth));

  for (let k = start; k < end; k += SLICE_DEPTH) {
    const depth = lesser(SLICE_DEPTH, end - k);
    const packedB = onDiagonal ? scratch : atF64(scratch, ((rows + 3) & ~3) * depth);
    pack(atF64(a, k * aDepthStep), aRowStep, aDepthStep, rows, depth, scratch);
    if (!onDiagonal) pack(atF64(b, k * bDepthStep), bColStep, bDepthStep, cols, depth, packedB);
    multiplyPacked(
      scratch,
      packedB,
      rows,
      cols,
      depth,
      getF64(product, Product.alpha),
      c,
      cRowStep,
      onDiagonal ? 1 : 0,
    );
  }
}

/** Packs `lines` lines into panels, filling the last one with zeros. */
function pack(source: usize, lineStep: i32, depthStep: i32, lines: i32, depth: i32, panels: usize): void {
  const whole = lines & ~3;
  const run = depthStep == 1 ? depth : STRIDED_DEPTH;
  for (let k = 0; k < depth; k += run) {
    for (let line = 0; line < whole; line += 4) {
      const panel = atF64(panels, line * depth + 4 * k);
      packPanel(
        atF64(source, line * lineStep + k * depthStep),
        lineStep,
        depthStep,
        lesser(run, depth - k),
        panel,
      );
    }
  }
  if (whole == lines) return;
  const last = atF64(panels, whole * depth);
  for (let k = 0; k < depth; k++) {
    for (let j = 0; j < 4; j++) {
      setF64(last, 4 * k + j, whole + j < lines ? getF64(source, (whole + j) * lineStep + k * depthStep) : 0);
    }
  }
}

export function multiplyPacked(
  a: usize,
  b: usize,
  rows: i32,
  cols: i32,
  depth: i32,
  alpha: f64,
  c: usize,
  cRowStep: i32,
  upperOnly: i32,
): void {
  for (let i = 0; i < rows; i += 4) {
    for (let j = upperOnly == 1 ? i : 0; j < cols; j += 4) {
      const tile = atF64(c, i * cRowStep + j);
      multiplyTile(
        atF64(a, i * depth),
        atF64(b, j * depth),
        depth,
        alpha,
        tile,
        cRowStep,
        lesser(4, rows - i),
        lesser(4, cols - j),
      );
    }
  }
}
