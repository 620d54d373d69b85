// Operations on runs of n adjacent f64 values. `at` is a byte offset.

export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** sum + a b, lane by lane. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

export function dot(x: usize, y: usize, n: i32): f64 {
  const end = (<usize>n) << 3;
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  let at: usize = 0;
  for (; at + 64 <= end; at += 64) {
    s0 = addProduct(s0, v128.load(x + at), v128.load(y + at));
    s1 = addProduct(s1, v128.load(x + at, 16), v128.load(y + at, 16));
    s2 = addProduct(s2, v128.load(x + at, 32), v128.load(y + at, 32));
    s3 = addProduct(s3, v128.load(x + at, 48), v128.load(y + at, 48));
  }
  for (; at + 16 <= end; at += 16) s0 = addProduct(s0, v128.load(x + at), v128.load(y + at));
  const sum = sumLanes(f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)));
  return at < end ? sum + load<f64>(x + at) * load<f64>(y + at) : sum;
}

/** y += alpha x */
export function axpy(alpha: f64, x: usize, y: usize, n: i32): void {
  const end = (<usize>n) << 3;
  const a = f64x2.splat(alpha);
  let at: usize = 0;
  for (; at + 64 <= end; at += 64) {
    v128.store(y + at, addProduct(v128.load(y + at), a, v128.load(x + at)));
    v128.store(y + at, addProduct(v128.load(y + at, 16), a, v128.load(x + at, 16)), 16);
    v128.store(y + at, addProduct(v128.load(y + at, 32), a, v128.load(x + at, 32)), 32);
    v128.store(y + at, addProduct(v128.load(y + at, 48), a, v128.load(x + at, 48)), 48);
  }
  for (; at + 16 <= end; at += 16) v128.store(y + at, addProduct(v128.load(y + at), a, v128.load(x + at)));
  if (at < end) store<f64>(y + at, load<f64>(y + at) + alpha * load<f64>(x + at));
}

/** y = alpha x; y may be x. */
export function scale(alpha: f64, x: usize, y: usize, n: i32): void {
  const end = (<usize>n) << 3;
  const a = f64x2.splat(alpha);
  let at: usize = 0;
  for (; at + 32 <= end; at += 32) {
    v128.store(y + at, f64x2.mul(a, v128.load(x + at)));
    v128.store(y + at, f64x2.mul(a, v128.load(x + at, 16)), 16);
  }
  for (; at < end; at += 8) store<f64>(y + at, alpha * load<f64>(x + at));
}

export function clear(x: usize, n: i32): void {
  const end = (<usize>n) << 3;
  let at: usize = 0;
  for (; at + 16 <= end; at += 16) v128.store(x + at, f64x2.splat(0));
  if (at < end) store<f64>(x + at, 0);
}

/** The largest |x|, or NaN when any entry is NaN or infinite. */
export function magnitude(x: usize, n: i32): f64 {
  const end = (<usize>n) << 3;
  let most0 = f64x2.splat(0);
  let most1 = most0;
  // x − x is all zero bits for a finite x and NaN otherwise.
  let faults = most0;
  let at: usize = 0;
  for (; at + 32 <= end; at += 32) {
    const a = v128.load(x + at);
    const b = v128.load(x + at, 16);
    most0 = f64x2.pmax(most0, f64x2.abs(a));
    most1 = f64x2.pmax(most1, f64x2.abs(b));
    faults = v128.or(faults, v128.or(f64x2.sub(a, a), f64x2.sub(b, b)));
  }
  for (; at < end; at += 8) {
    const a = v128.load64_splat(x + at);
    most0 = f64x2.pmax(most0, f64x2.abs(a));
    faults = v128.or(faults, f64x2.sub(a, a));
  }
  most0 = f64x2.pmax(most0, most1);
  return v128.any_true(faults) ? NaN : max(f64x2.extract_lane(most0, 0), f64x2.extract_lane(most0, 1));
}
