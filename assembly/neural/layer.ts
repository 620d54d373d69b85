// The three products of a dense layer, on one thread. W is inputs x units; A, Z and the deltas D have a
// row for each row of the data. `scratch` holds a GEMM record, then room to pack its operands.
// A single unit or row would fill a quarter of the GEMM's tile, and takes matrix-vector products instead.
import { multiplyBlocks, Product, SLICE_DEPTH } from '../linalg/gemm';
import { lesser, quotient } from '../machine/integer';
import { addF64, atF64, getF64, setF64 } from '../machine/memory';
import { combineRows, dotRows } from '../machine/rows';
import { axpy, clear, scale } from '../machine/vector';

const RECORD_VALUES = 32;
const BLOCK_SIDE = 128;

/** The values of scratch for products in which no dimension exceeds `longest`. */
export function layerScratch(longest: i32): i32 {
  return RECORD_VALUES + 2 * lesser(BLOCK_SIDE, (longest + 3) & ~3) * lesser(SLICE_DEPTH, longest);
}

/** Z = A W + b */
export function forwardLayer(
  a: usize,
  w: usize,
  b: usize,
  z: usize,
  rows: i32,
  inputs: i32,
  units: i32,
  scratch: usize,
): void {
  if (units == 1) {
    dotRows(a, inputs, rows, inputs, w, z);
    for (let i = 0; i < rows; i++) addF64(z, i, getF64(b, 0));
    return;
  }
  for (let i = 0; i < rows; i++) scale(1, b, atF64(z, i * units), units);
  if (rows == 1) {
    combineRows(w, units, inputs, units, a, z);
    return;
  }
  setOperands(scratch, a, inputs, 1, w, 1, units);
  addProductTo(z, rows, units, inputs, scratch);
}

/** ∇W += Aᵀ D, and ∇b += the sum of D's rows. */
export function addLayerGradient(
  a: usize,
  d: usize,
  wGradient: usize,
  bGradient: usize,
  rows: i32,
  inputs: i32,
  units: i32,
  scratch: usize,
): void {
  for (let i = 0; i < rows; i++) axpy(1, atF64(d, i * units), bGradient, units);
  if (units == 1) {
    combineRows(a, inputs, rows, inputs, d, wGradient);
    return;
  }
  setOperands(scratch, a, 1, inputs, d, 1, units);
  addProductTo(wGradient, inputs, units, rows, scratch);
}

/** out = D Wᵀ */
export function backwardLayer(
  d: usize,
  w: usize,
  out: usize,
  rows: i32,
  inputs: i32,
  units: i32,
  scratch: usize,
): void {
  if (units == 1) {
    for (let i = 0; i < rows; i++) scale(getF64(d, i), w, atF64(out, i * inputs), inputs);
    return;
  }
  clear(out, rows * inputs);
  setOperands(scratch, d, units, 1, w, units, 1);
  addProductTo(out, rows, inputs, units, scratch);
}

function setOperands(
  product: usize,
  a: usize,
  aRowStep: i32,
  aDepthStep: i32,
  b: usize,
  bColStep: i32,
  bDepthStep: i32,
): void {
  clear(product, RECORD_VALUES);
  setF64(product, Product.a, <f64>a);
  setF64(product, Product.aRowStep, aRowStep);
  setF64(product, Product.aDepthStep, aDepthStep);
  setF64(product, Product.b, <f64>b);
  setF64(product, Product.bColStep, bColStep);
  setF64(product, Product.bDepthStep, bDepthStep);
}

function addProductTo(c: usize, rows: i32, cols: i32, depth: i32, product: usize): void {
  setF64(product, Product.c, <f64>c);
  setF64(product, Product.cRowStep, cols);
  setF64(product, Product.rows, rows);
  setF64(product, Product.cols, cols);
  setF64(product, Product.depth, depth);
  setF64(product, Product.partDepth, depth);
  setF64(product, Product.alpha, 1);
  setF64(product, Product.blockRows, BLOCK_SIDE);
  setF64(product, Product.blockCols, BLOCK_SIDE);
  const blocks = quotient(rows + BLOCK_SIDE - 1, BLOCK_SIDE) * quotient(cols + BLOCK_SIDE - 1, BLOCK_SIDE);
  multiplyBlocks(0, blocks, atF64(product, RECORD_VALUES), product);
}
