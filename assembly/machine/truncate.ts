import { atF64, getI32 } from './memory';
import { addProduct } from './vector';

/**
 * Moves n weights towards 0, and never past it: a positive one by (due + paid) / scale, a negative one by
 * (due − paid) / scale. Each move, times `scale`, is added to `paid`; times `scaleSum`, if that is not 0, it is
 * taken from `sums`. The weights are those listed at `columns`, or the first n when that is 0.
 */
export function truncateWeights(
  weights: usize,
  paid: usize,
  sums: usize,
  columns: usize,
  n: i32,
  due: f64,
  scale: f64,
  scaleSum: f64,
): void {
  const dues = f64x2.splat(due);
  const scales = f64x2.splat(scale);
  const inverse = f64x2.splat(1 / scale);
  const undo = f64x2.splat(-scaleSum);
  let k = 0;
  for (; columns == 0 && k + 2 <= n; k += 2) {
    const before = v128.load(atF64(weights, k));
    const had = v128.load(atF64(paid, k));
    const after = truncated(before, had, dues, inverse);
    const move = f64x2.sub(after, before);
    v128.store(atF64(weights, k), after);
    v128.store(atF64(paid, k), addProduct(had, scales, move));
    if (scaleSum != 0) v128.store(atF64(sums, k), addProduct(v128.load(atF64(sums, k)), undo, move));
  }
  for (; k < n; k++) {
    const j = columns == 0 ? k : getI32(columns, k);
    const before = v128.load64_zero(atF64(weights, j));
    const had = v128.load64_zero(atF64(paid, j));
    const after = truncated(before, had, dues, inverse);
    const move = f64x2.sub(after, before);
    v128.store64_lane(atF64(weights, j), after, 0);
    v128.store64_lane(atF64(paid, j), addProduct(had, scales, move), 0);
    if (scaleSum != 0)
      v128.store64_lane(atF64(sums, j), addProduct(v128.load64_zero(atF64(sums, j)), undo, move), 0);
  }
}

function truncated(weight: v128, paid: v128, due: v128, inverse: v128): v128 {
  const zero = f64x2.splat(0);
  const above = f64x2.sub(weight, f64x2.mul(f64x2.pmax(f64x2.add(due, paid), zero), inverse));
  const below = addProduct(weight, f64x2.pmax(f64x2.sub(due, paid), zero), inverse);
  return f64x2.add(f64x2.pmax(above, zero), f64x2.pmin(below, zero));
}
