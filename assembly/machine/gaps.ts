import { addProduct, sumLanes } from './vector';

/** sums += weight (x − origin), over n values. Returns ‖x − origin‖². */
export function addGaps(weight: f64, x: usize, origin: usize, sums: usize, n: i32): f64 {
  const end = (<usize>n) << 3;
  const w = f64x2.splat(weight);
  let squares = f64x2.splat(0);
  let at: usize = 0;
  for (; at + 16 <= end; at += 16) {
    const gap = f64x2.sub(v128.load(x + at), v128.load(origin + at));
    v128.store(sums + at, addProduct(v128.load(sums + at), w, gap));
    squares = addProduct(squares, gap, gap);
  }
  if (at == end) return sumLanes(squares);
  const last = load<f64>(x + at) - load<f64>(origin + at);
  store<f64>(sums + at, load<f64>(sums + at) + weight * last);
  return sumLanes(squares) + last * last;
}
