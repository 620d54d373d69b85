// exp and log(1 + x), two values at a time, to within two units in the last place.
// Constants are read from memory: V8 rebuilds a vector literal on every pass through a loop.
import { addProduct } from './vector';

const LOG2_E = 0;
const LN2_HIGH = 1;
const LN2_LOW = 2;
/** Adding 1.5 x 2⁵² + 1023 rounds to a whole number k, and leaves k + 1023 in the low bits. */
const ROUNDER = 3;
const LEAST_EXPONENT = 4;
const MOST_EXPONENT = 5;
const INFINITY = 6;
const ROOT_HALF = 7;
const ONE = 8;
/** 1 / k! for k from 2 to 13. */
const TAYLOR = 9;
/** 2 / k for odd k from 3 to 21. */
const ATANH = 21;
// prettier-ignore
const CONSTANTS = memory.data<f64>([
  1.4426950408889634, 0.6931471803691238, 1.9082149292705877e-10, 6755399441056767.0, -708.0, 709.0, Infinity,
  0.7071067811865476, 1.0,
  1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800,
  1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800.0,
  2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21,
]);

function constant(index: i32): v128 {
  return v128.load64_splat(CONSTANTS + 8 * index);
}

/** c[first] + c[first + 1] x */
function linear(first: i32, x: v128): v128 {
  return addProduct(constant(first), constant(first + 1), x);
}

/** exp(x) = 2ᵏ exp(r), with |r| ≤ ln 2 / 2. */
function expPair(x: v128): v128 {
  const rounded = addProduct(constant(ROUNDER), x, constant(LOG2_E));
  const k = f64x2.sub(rounded, constant(ROUNDER));
  const r = f64x2.sub(f64x2.sub(x, f64x2.mul(k, constant(LN2_HIGH))), f64x2.mul(k, constant(LN2_LOW)));
  const r2 = f64x2.mul(r, r);
  const r4 = f64x2.mul(r2, r2);
  let tail = addProduct(linear(TAYLOR + 8, r), r2, linear(TAYLOR + 10, r));
  tail = addProduct(addProduct(linear(TAYLOR + 4, r), r2, linear(TAYLOR + 6, r)), r4, tail);
  tail = addProduct(addProduct(linear(TAYLOR, r), r2, linear(TAYLOR + 2, r)), r4, tail);
  const value = f64x2.mul(f64x2.add(constant(ONE), addProduct(r, r2, tail)), i64x2.shl(rounded, 52));
  const floored = v128.andnot(value, f64x2.lt(x, constant(LEAST_EXPONENT)));
  return v128.bitselect(constant(INFINITY), floored, f64x2.gt(x, constant(MOST_EXPONENT)));
}

/** 1 + x = 2ᵏ m with m near 1, and log m = 2 atanh((m − 1) / (m + 1)). */
function log1pPair(x: v128): v128 {
  const one = constant(ONE);
  const u = f64x2.add(one, x);
  const exponent = i64x2.shr_u(i64x2.sub(u, constant(ROOT_HALF)), 52);
  const m = i64x2.sub(u, i64x2.shl(exponent, 52));
  const k = f64x2.sub(i64x2.add(constant(ROUNDER), exponent), constant(ROUNDER));
  const s = f64x2.div(f64x2.sub(m, one), f64x2.add(m, one));
  const s2 = f64x2.mul(s, s);
  const s4 = f64x2.mul(s2, s2);
  let tail = addProduct(linear(ATANH + 6, s2), s4, linear(ATANH + 8, s2));
  tail = addProduct(linear(ATANH + 4, s2), s4, tail);
  tail = addProduct(linear(ATANH + 2, s2), s4, tail);
  tail = addProduct(linear(ATANH, s2), s4, tail);
  const lostInSum = f64x2.div(f64x2.sub(x, f64x2.sub(u, one)), u);
  const small = addProduct(addProduct(lostInSum, k, constant(LN2_LOW)), f64x2.mul(s, s2), tail);
  return addProduct(f64x2.add(f64x2.add(s, s), small), k, constant(LN2_HIGH));
}

/** out = exp(x); 0 below −708 and infinite above 709. `out` may be x. */
export function exp(x: usize, out: usize, n: i32): void {
  const end = (<usize>n) << 3;
  for (let at: usize = 0; at < end; at += 16) {
    const isLast = at + 8 == end;
    const pair = expPair(isLast ? v128.load64_zero(x + at) : v128.load(x + at));
    if (isLast) v128.store64_lane(out + at, pair, 0);
    else v128.store(out + at, pair);
  }
}

/** out = log(1 + x), for finite x ≥ 0. `out` may be x. */
export function log1p(x: usize, out: usize, n: i32): void {
  const end = (<usize>n) << 3;
  for (let at: usize = 0; at < end; at += 16) {
    const isLast = at + 8 == end;
    const pair = log1pPair(isLast ? v128.load64_zero(x + at) : v128.load(x + at));
    if (isLast) v128.store64_lane(out + at, pair, 0);
    else v128.store(out + at, pair);
  }
}
