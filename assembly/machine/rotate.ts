import { atF64 } from './memory';
import { addProduct } from './vector';

/**
 * Applies `count` plane rotations, stored as (c, s) pairs, to a strip eight columns wide. Rotation k
 * turns rows (x, y) = (k, k + 1) into (c x + s y, c y − s x); the row in between stays in registers.
 */
export function rotateStrip(row: usize, step: i32, rotations: usize, count: i32): void {
  let x0 = v128.load(row);
  let x1 = v128.load(row, 16);
  let x2 = v128.load(row, 32);
  let x3 = v128.load(row, 48);
  for (const end = atF64(rotations, count << 1); rotations < end; rotations += 16) {
    const c = v128.load64_splat(rotations);
    const s = v128.load64_splat(rotations, 8);
    const next = atF64(row, step);
    x0 = rotatePair(row, c, s, x0, v128.load(next));
    x1 = rotatePair(row + 16, c, s, x1, v128.load(next, 16));
    x2 = rotatePair(row + 32, c, s, x2, v128.load(next, 32));
    x3 = rotatePair(row + 48, c, s, x3, v128.load(next, 48));
    row = next;
  }
  v128.store(row, x0);
  v128.store(row, x1, 16);
  v128.store(row, x2, 32);
  v128.store(row, x3, 48);
}

/** Stores the new x and returns the new y. */
function rotatePair(out: usize, c: v128, s: v128, x: v128, y: v128): v128 {
  v128.store(out, addProduct(f64x2.mul(c, x), s, y));
  return f64x2.sub(f64x2.mul(c, y), f64x2.mul(s, x));
}
