// Column statistics of a row-major table, gathered one row `x` of n values at a time.
import { addProduct } from './vector';

/** With d = weight (x − origin): sums += d and spreads += |d|. */
export function addDeviations(
  x: usize,
  n: i32,
  weight: f64,
  origin: usize,
  sums: usize,
  spreads: usize,
): void {
  const end = (<usize>n) << 3;
  const w = f64x2.splat(weight);
  let at: usize = 0;
  for (; at + 16 <= end; at += 16) {
    const d = f64x2.mul(w, f64x2.sub(v128.load(x + at), v128.load(origin + at)));
    v128.store(sums + at, f64x2.add(v128.load(sums + at), d));
    v128.store(spreads + at, f64x2.add(v128.load(spreads + at), f64x2.abs(d)));
  }
  if (at < end) {
    const d = weight * (load<f64>(x + at) - load<f64>(origin + at));
    store<f64>(sums + at, load<f64>(sums + at) + d);
    store<f64>(spreads + at, load<f64>(spreads + at) + abs(d));
  }
}

/** x = (x − origin − offset) factor weight, then squares += x². */
export function standardize(
  x: usize,
  n: i32,
  weight: f64,
  origin: usize,
  offset: usize,
  factor: usize,
  squares: usize,
): void {
  const end = (<usize>n) << 3;
  const w = f64x2.splat(weight);
  let at: usize = 0;
  for (; at + 16 <= end; at += 16) {
    const centred = f64x2.sub(f64x2.sub(v128.load(x + at), v128.load(origin + at)), v128.load(offset + at));
    const value = f64x2.mul(f64x2.mul(centred, v128.load(factor + at)), w);
    v128.store(x + at, value);
    v128.store(squares + at, addProduct(v128.load(squares + at), value, value));
  }
  if (at < end) {
    const centred = load<f64>(x + at) - load<f64>(origin + at) - load<f64>(offset + at);
    const value = centred * load<f64>(factor + at) * weight;
    store<f64>(x + at, value);
    store<f64>(squares + at, load<f64>(squares + at) + value * value);
  }
}
