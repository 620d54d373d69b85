// The GEMM micro-kernel. A panel holds four lines (rows of A or columns of B) interleaved:
// the four values at depth 0, then the four at depth 1, and so on.
import { atF64 } from './memory';
import { addProduct } from './vector';

/** Interleaves four lines of `source` into a panel. */
export function packPanel(source: usize, lineStep: i32, depthStep: i32, depth: i32, panel: usize): void {
  const line = (<usize>lineStep) << 3;
  const end = atF64(panel, depth << 2);
  if (lineStep == 1) {
    for (; panel < end; panel += 32, source = atF64(source, depthStep)) {
      v128.store(panel, v128.load(source));
      v128.store(panel, v128.load(source, 16), 16);
    }
  }
  for (; panel < end; panel += 32, source = atF64(source, depthStep)) {
    v128.store(panel, v128.load64_lane(source + line, v128.load64_zero(source), 1));
    v128.store(panel, v128.load64_lane(source + 3 * line, v128.load64_zero(source + 2 * line), 1), 16);
  }
}

/** C += alpha A B for two panels, keeping the first `rows` x `cols` of the 4 x 4 result. */
export function multiplyTile(
  a: usize,
  b: usize,
  depth: i32,
  alpha: f64,
  c: usize,
  step: i32,
  rows: i32,
  cols: i32,
): void {
  let left0 = f64x2.splat(0);
  let right0 = left0;
  let left1 = left0;
  let right1 = left0;
  let left2 = left0;
  let right2 = left0;
  let left3 = left0;
  let right3 = left0;
  const end = atF64(a, depth << 2);
  do {
    const bLeft = v128.load(b);
    const bRight = v128.load(b, 16);
    let value = v128.load64_splat(a);
    left0 = addProduct(left0, value, bLeft);
    right0 = addProduct(right0, value, bRight);
    value = v128.load64_splat(a, 8);
    left1 = addProduct(left1, value, bLeft);
    right1 = addProduct(right1, value, bRight);
    value = v128.load64_splat(a, 16);
    left2 = addProduct(left2, value, bLeft);
    right2 = addProduct(right2, value, bRight);
    value = v128.load64_splat(a, 24);
    left3 = addProduct(left3, value, bLeft);
    right3 = addProduct(right3, value, bRight);
    a += 32;
    b += 32;
  } while (a < end);
  const factor = f64x2.splat(alpha);
  if (rows == 4 && cols == 4) {
    addFour(c, factor, left0, right0);
    addFour(atF64(c, step), factor, left1, right1);
    addFour(atF64(c, 2 * step), factor, left2, right2);
    addFour(atF64(c, 3 * step), factor, left3, right3);
    return;
  }
  addSome(c, factor, left0, right0, cols);
  if (rows > 1) addSome(atF64(c, step), factor, left1, right1, cols);
  if (rows > 2) addSome(atF64(c, 2 * step), factor, left2, right2, cols);
  if (rows > 3) addSome(atF64(c, 3 * step), factor, left3, right3, cols);
}

function addFour(c: usize, factor: v128, left: v128, right: v128): void {
  v128.store(c, addProduct(v128.load(c), factor, left));
  v128.store(c, addProduct(v128.load(c, 16), factor, right), 16);
}

function addSome(c: usize, factor: v128, left: v128, right: v128, cols: i32): void {
  if (cols >= 2) {
    v128.store(c, addProduct(v128.load(c), factor, left));
    c += 16;
    cols -= 2;
    left = right;
  }
  if (cols == 2) v128.store(c, addProduct(v128.load(c), factor, left));
  if (cols == 1) v128.store64_lane(c, addProduct(v128.load64_zero(c), factor, left), 0);
}
