// Weighted sums down two adjacent columns, which start at `x` and have `step` values from row to row. A NaN, and a
// row whose weight is 0, are passed over. Every other address is that of a pair of values, one for each column.

/** Writes four pairs at `out`: the least value, the greatest, Σ w and Σ w (x − origin). */
export function measurePair(x: usize, rows: i32, step: i32, weights: usize, origin: usize, out: usize): void {
  const start = v128.load(origin);
  let least = f64x2.splat(Infinity);
  let most = f64x2.splat(-Infinity);
  let total = f64x2.splat(0);
  let sum = f64x2.splat(0);
  for (let i = 0; i < rows; i++, x += (<usize>step) << 3) {
    const weight = load<f64>(weights + ((<usize>i) << 3));
    if (weight == 0) continue;
    const w = f64x2.splat(weight);
    const value = v128.load(x);
    const present = f64x2.eq(value, value);
    least = f64x2.pmin(least, value);
    most = f64x2.pmax(most, value);
    total = f64x2.add(total, v128.and(present, w));
    sum = f64x2.add(sum, v128.and(present, f64x2.mul(w, f64x2.sub(value, start))));
  }
  v128.store(out, least);
  v128.store(out, most, 16);
  v128.store(out, total, 32);
  v128.store(out, sum, 48);
}

/** Writes Σ w ((x − origin − offset) factor)² at `out`. `mapping` holds those three pairs. */
export function squarePair(x: usize, rows: i32, step: i32, weights: usize, mapping: usize, out: usize): void {
  const origin = v128.load(mapping);
  const offset = v128.load(mapping, 16);
  const factor = v128.load(mapping, 32);
  let sum = f64x2.splat(0);
  for (let i = 0; i < rows; i++, x += (<usize>step) << 3) {
    const weight = load<f64>(weights + ((<usize>i) << 3));
    if (weight == 0) continue;
    const value = v128.load(x);
    const distance = f64x2.mul(f64x2.sub(f64x2.sub(value, origin), offset), factor);
    const square = f64x2.mul(f64x2.mul(f64x2.splat(weight), distance), distance);
    sum = f64x2.add(sum, v128.and(f64x2.eq(value, value), square));
  }
  v128.store(out, sum);
}
