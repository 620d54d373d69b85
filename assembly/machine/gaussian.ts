// A row of n values beside one class's table. That holds fields of n values each, starting with an origin, an offset
// and a factor, and z = (x − origin − offset) factor.
import { setF64 } from './memory';
import { addProduct, sumLanes } from './vector';

function addSquare(sum: v128, x: v128, origin: v128, offset: v128, factor: v128): v128 {
  const z = f64x2.mul(f64x2.sub(f64x2.sub(x, origin), offset), factor);
  return addProduct(sum, z, z);
}

/** With d = x − origin: offset += share d, the fourth field += share (d factor)², and the fifth is the peak of |d|. */
export function addMoments(x: usize, n: i32, share: f64, table: usize): void {
  const step = (<usize>n) << 3;
  const w = f64x2.splat(share);
  const end = x + step;
  for (; x + 16 <= end; x += 16, table += 16) {
    const d = f64x2.sub(v128.load(x), v128.load(table));
    const z = f64x2.mul(d, v128.load(table + 2 * step));
    v128.store(table + step, addProduct(v128.load(table + step), w, d));
    v128.store(table + 3 * step, addProduct(v128.load(table + 3 * step), f64x2.mul(w, z), z));
    v128.store(table + 4 * step, f64x2.pmax(v128.load(table + 4 * step), f64x2.abs(d)));
  }
  if (x < end) {
    const d = load<f64>(x) - load<f64>(table);
    const z = d * load<f64>(table + 2 * step);
    store<f64>(table + step, load<f64>(table + step) + share * d);
    store<f64>(table + 3 * step, load<f64>(table + 3 * step) + share * z * z);
    store<f64>(table + 4 * step, max(load<f64>(table + 4 * step), abs(d)));
  }
}

/** Σ z² for each of four adjacent rows, written `outStep` values apart. The rows share each load of the table. */
export function squaresOfFour(x: usize, n: i32, table: usize, out: usize, outStep: i32): void {
  const step = (<usize>n) << 3;
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  const end = x + step;
  for (; x + 16 <= end; x += 16, table += 16) {
    const origin = v128.load(table);
    const offset = v128.load(table + step);
    const factor = v128.load(table + 2 * step);
    s0 = addSquare(s0, v128.load(x), origin, offset, factor);
    s1 = addSquare(s1, v128.load(x + step), origin, offset, factor);
    s2 = addSquare(s2, v128.load(x + 2 * step), origin, offset, factor);
    s3 = addSquare(s3, v128.load(x + 3 * step), origin, offset, factor);
  }
  if (x < end) {
    const origin = v128.load64_zero(table);
    const offset = v128.load64_zero(table + step);
    const factor = v128.load64_zero(table + 2 * step);
    s0 = addSquare(s0, v128.load64_zero(x), origin, offset, factor);
    s1 = addSquare(s1, v128.load64_zero(x + step), origin, offset, factor);
    s2 = addSquare(s2, v128.load64_zero(x + 2 * step), origin, offset, factor);
    s3 = addSquare(s3, v128.load64_zero(x + 3 * step), origin, offset, factor);
  }
  setF64(out, 0, sumLanes(s0));
  setF64(out, outStep, sumLanes(s1));
  setF64(out, 2 * outStep, sumLanes(s2));
  setF64(out, 3 * outStep, sumLanes(s3));
}
