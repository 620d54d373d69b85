// The steps of a neural network that touch every unit or every parameter, over runs of n values.
import { addProduct } from './vector';

/** x = max(x, 0). NaN stays NaN. */
export function rectify(x: usize, n: i32): void {
  const end = (<usize>n) << 3;
  const zero = f64x2.splat(0);
  let at: usize = 0;
  for (; at + 16 <= end; at += 16) v128.store(x + at, f64x2.pmax(v128.load(x + at), zero));
  if (at < end) v128.store64_lane(x + at, f64x2.pmax(v128.load64_zero(x + at), zero), 0);
}

/** x = 0 wherever `gate` is not positive. */
export function keepWherePositive(gate: usize, x: usize, n: i32): void {
  const end = (<usize>n) << 3;
  const zero = f64x2.splat(0);
  let at: usize = 0;
  for (; at + 16 <= end; at += 16)
    v128.store(x + at, v128.and(v128.load(x + at), f64x2.gt(v128.load(gate + at), zero)));
  if (at < end && !(load<f64>(gate + at) > 0)) store<f64>(x + at, 0);
}

/**
 * A step of Adam (Kingma and Ba, 2015), for an even n. Adding and subtracting `floor` turns far smaller
 * values into 0.
 */
export function adamStep(
  theta: usize,
  gradient: usize,
  means: usize,
  squares: usize,
  n: i32,
  rate: f64,
  beta1: f64,
  beta2: f64,
  epsilon: f64,
  floor: f64,
): void {
  const keepMean = f64x2.splat(beta1);
  const takeMean = f64x2.splat(1 - beta1);
  const keepSquare = f64x2.splat(beta2);
  const takeSquare = f64x2.splat(1 - beta2);
  const step = f64x2.splat(-rate);
  const guard = f64x2.splat(epsilon);
  const tiny = f64x2.splat(floor);
  for (let at: usize = 0, end = (<usize>n) << 3; at < end; at += 16) {
    const slope = v128.load(gradient + at);
    const mean = floored(addProduct(f64x2.mul(takeMean, slope), keepMean, v128.load(means + at)), tiny);
    const fresh = f64x2.mul(takeSquare, f64x2.mul(slope, slope));
    const square = floored(addProduct(fresh, keepSquare, v128.load(squares + at)), tiny);
    const direction = f64x2.div(mean, f64x2.add(f64x2.sqrt(square), guard));
    v128.store(means + at, mean);
    v128.store(squares + at, square);
    v128.store(theta + at, floored(addProduct(v128.load(theta + at), step, direction), tiny));
  }
}

function floored(x: v128, tiny: v128): v128 {
  return f64x2.sub(f64x2.add(x, tiny), tiny);
}
