// Matrix-vector products over rows that lie `step` elements apart.
// Four rows at a time share each load of the vector.
import { atF64, getF64, setF64 } from './memory';
import { addProduct, axpy, sumLanes } from './vector';

/** out = A v */
export function dotRows(a: usize, step: i32, rows: i32, cols: i32, v: usize, out: usize): void {
  const paired = (<usize>(cols & ~1)) << 3;
  let i = 0;
  for (; i + 4 <= rows; i += 4) {
    const a0 = atF64(a, i * step);
    const a1 = atF64(a0, step);
    const a2 = atF64(a1, step);
    const a3 = atF64(a2, step);
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let at: usize = 0; at < paired; at += 16) {
      const x = v128.load(v + at);
      s0 = addProduct(s0, x, v128.load(a0 + at));
      s1 = addProduct(s1, x, v128.load(a1 + at));
      s2 = addProduct(s2, x, v128.load(a2 + at));
      s3 = addProduct(s3, x, v128.load(a3 + at));
    }
    if (cols & 1) {
      const x = v128.load64_zero(v + paired);
      s0 = addProduct(s0, x, v128.load64_zero(a0 + paired));
      s1 = addProduct(s1, x, v128.load64_zero(a1 + paired));
      s2 = addProduct(s2, x, v128.load64_zero(a2 + paired));
      s3 = addProduct(s3, x, v128.load64_zero(a3 + paired));
    }
    setF64(out, i, sumLanes(s0));
    setF64(out, i + 1, sumLanes(s1));
    setF64(out, i + 2, sumLanes(s2));
    setF64(out, i + 3, sumLanes(s3));
  }
  for (; i < rows; i++) setF64(out, i, dotInOrder(atF64(a, i * step), v, cols));
}

/** Sums in the order of the loop above, so that a row's result does not depend on its neighbours. */
function dotInOrder(x: usize, v: usize, n: i32): f64 {
  const paired = (<usize>(n & ~1)) << 3;
  let sum = f64x2.splat(0);
  for (let at: usize = 0; at < paired; at += 16) sum = addProduct(sum, v128.load(v + at), v128.load(x + at));
  if (n & 1) sum = addProduct(sum, v128.load64_zero(v + paired), v128.load64_zero(x + paired));
  return sumLanes(sum);
}

/** out += Aᵀ weights */
export function combineRows(a: usize, step: i32, rows: i32, cols: i32, weights: usize, out: usize): void {
  const paired = (<usize>(cols & ~1)) << 3;
  let i = 0;
  for (; i + 4 <= rows; i += 4) {
    const a0 = atF64(a, i * step);
    const a1 = atF64(a0, step);
    const a2 = atF64(a1, step);
    const a3 = atF64(a2, step);
    const w0 = f64x2.splat(getF64(weights, i));
    const w1 = f64x2.splat(getF64(weights, i + 1));
    const w2 = f64x2.splat(getF64(weights, i + 2));
    const w3 = f64x2.splat(getF64(weights, i + 3));
    for (let at: usize = 0; at < paired; at += 16) {
      const upper = addProduct(f64x2.mul(w0, v128.load(a0 + at)), w1, v128.load(a1 + at));
      const lower = addProduct(f64x2.mul(w2, v128.load(a2 + at)), w3, v128.load(a3 + at));
      v128.store(out + at, f64x2.add(v128.load(out + at), f64x2.add(upper, lower)));
    }
    if (cols & 1) {
      const upper =
        getF64(weights, i) * load<f64>(a0 + paired) + getF64(weights, i + 1) * load<f64>(a1 + paired);
      const lower =
        getF64(weights, i + 2) * load<f64>(a2 + paired) + getF64(weights, i + 3) * load<f64>(a3 + paired);
      store<f64>(out + paired, load<f64>(out + paired) + (upper + lower));
    }
  }
  for (; i < rows; i++) axpy(getF64(weights, i), atF64(a, i * step), out, cols);
}
