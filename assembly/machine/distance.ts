// The distance micro-kernels. assembly/distance/block.ts describes the layout. Each lane of a vector belongs to
// one pair of points, so every sum runs over the columns in order, as a plain loop would.
import { Measure } from '../distance/measure';
import { atF64 } from './memory';

// A generic function is compiled once for each type, so these stand for the measures where a branch would cost.
export type Squares = u8;
type Products = u16;
export type Sizes = u32;
export type Largest = u64;

function fold<Kind>(sum: v128, a: v128, b: v128): v128 {
  if (sizeof<Kind>() == sizeof<Products>()) return f64x2.add(sum, f64x2.mul(a, b));
  const gap = f64x2.sub(a, b);
  if (sizeof<Kind>() == sizeof<Squares>()) return f64x2.add(sum, f64x2.mul(gap, gap));
  if (sizeof<Kind>() == sizeof<Sizes>()) return f64x2.add(sum, f64x2.abs(gap));
  return f64x2.pmax(sum, f64x2.abs(gap));
}

function tile<Kind>(query: usize, panel: usize, cols: i32, out: usize, step: i32): void {
  let left0 = f64x2.splat(0);
  let right0 = left0;
  let left1 = left0;
  let right1 = left0;
  let left2 = left0;
  let right2 = left0;
  let left3 = left0;
  let right3 = left0;
  const row = (<usize>cols) << 3;
  const end = query + row;
  do {
    const left = v128.load(panel);
    const right = v128.load(panel, 16);
    let value = v128.load64_splat(query);
    left0 = fold<Kind>(left0, value, left);
    right0 = fold<Kind>(right0, value, right);
    value = v128.load64_splat(query + row);
    left1 = fold<Kind>(left1, value, left);
    right1 = fold<Kind>(right1, value, right);
    value = v128.load64_splat(query + 2 * row);
    left2 = fold<Kind>(left2, value, left);
    right2 = fold<Kind>(right2, value, right);
    value = v128.load64_splat(query + 3 * row);
    left3 = fold<Kind>(left3, value, left);
    right3 = fold<Kind>(right3, value, right);
    query += 8;
    panel += 32;
  } while (query < end);
  storeFour(out, left0, right0);
  storeFour(atF64(out, step), left1, right1);
  storeFour(atF64(out, 2 * step), left2, right2);
  storeFour(atF64(out, 3 * step), left3, right3);
}

function strip<Kind>(query: usize, panel: usize, cols: i32, out: usize): void {
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let next = atF64(panel, cols << 2);
  const end = atF64(query, cols);
  do {
    const value = v128.load64_splat(query);
    sum0 = fold<Kind>(sum0, value, v128.load(panel));
    sum1 = fold<Kind>(sum1, value, v128.load(panel, 16));
    sum2 = fold<Kind>(sum2, value, v128.load(next));
    sum3 = fold<Kind>(sum3, value, v128.load(next, 16));
    query += 8;
    panel += 32;
    next += 32;
  } while (query < end);
  storeFour(out, sum0, sum1);
  storeFour(out + 32, sum2, sum3);
}

function boxes<Kind>(query: usize, box: usize, cols: i32, out: usize): void {
  let sum = f64x2.splat(0);
  for (const end = atF64(query, cols); query < end; query += 8, box += 32) {
    const value = v128.load64_splat(query);
    sum = fold<Kind>(sum, value, f64x2.pmin(f64x2.pmax(value, v128.load(box)), v128.load(box, 16)));
  }
  v128.store(out, sum);
}

function storeFour(out: usize, left: v128, right: v128): void {
  v128.store(out, left);
  v128.store(out, right, 16);
}

/** Four adjacent query rows by one panel, into four rows of `out` that lie `step` values apart. */
export function measureTile(
  measure: i32,
  query: usize,
  panel: usize,
  cols: i32,
  out: usize,
  step: i32,
): void {
  if (measure == Measure.squares) tile<Squares>(query, panel, cols, out, step);
  else if (measure == Measure.products) tile<Products>(query, panel, cols, out, step);
  else if (measure == Measure.sizes) tile<Sizes>(query, panel, cols, out, step);
  else tile<Largest>(query, panel, cols, out, step);
}

/** One query row by two adjacent panels, into eight values of `out`. */
export function measureStrip(measure: i32, query: usize, panel: usize, cols: i32, out: usize): void {
  if (measure == Measure.squares) strip<Squares>(query, panel, cols, out);
  else if (measure == Measure.products) strip<Products>(query, panel, cols, out);
  else if (measure == Measure.sizes) strip<Sizes>(query, panel, cols, out);
  else strip<Largest>(query, panel, cols, out);
}

/** One query row by the nearest point of each of two boxes. For each column, `box` holds both lows, then both highs. */
export function measureBoxes(measure: i32, query: usize, box: usize, cols: i32, out: usize): void {
  if (measure == Measure.squares) boxes<Squares>(query, box, cols, out);
  else if (measure == Measure.sizes) boxes<Sizes>(query, box, cols, out);
  else boxes<Largest>(query, box, cols, out);
}

/** The lesser and the greater of two numbers that are not NaN. Wasm's own f64.min and f64.max are several times slower. */
export function least(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

export function most(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** 1 if a < b, else 0. */
export function isBelow(a: f64, b: f64): i32 {
  return <i32>(a < b);
}
