// The screening micro-kernel, on 16-bit levels. assembly/distance/screen.ts describes the sketches and the scores.
import { Measure } from '../distance/measure';
import { Largest, Sizes, Squares } from './distance';

// As with the measures, these stand for the number of queries.
type One = u8;
type Four = u32;
/** Four queries, whose scores are stored and not compared. */
type Stored = u64;

function fold<Kind>(sum: v128, a: v128, b: v128, ones: v128): v128 {
  if (sizeof<Kind>() == sizeof<Squares>()) return i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
  if (sizeof<Kind>() == sizeof<Sizes>()) return i32x4.add(sum, i32x4.dot_i16x8_s(i16x8.min_s(a, b), ones));
  return i16x8.max_s(sum, i16x8.abs(i16x8.sub(a, b)));
}

function score<Kind>(sum: v128): v128 {
  if (sizeof<Kind>() != sizeof<Largest>()) return sum;
  return i32x4.neg(i32x4.shr_u(i16x8.max_s(sum, i32x4.shl(sum, 16)), 16));
}

function passing<Kind>(left: v128, right: v128, bar: usize): v128 {
  return i32x4.gt_s(i32x4.max_s(score<Kind>(left), score<Kind>(right)), v128.load32_splat(bar));
}

function storeScores(out: usize, left: v128, right: v128, query: usize): void {
  v128.store(out, i32x4.add(left, v128.load32_splat(query)));
  v128.store(out, i32x4.add(right, v128.load32_splat(query)), 16);
}

function scan<Kind, Height>(queries: usize, sketch: usize, count: i32, bytes: usize, out: usize = 0): i32 {
  // Not a literal, which V8 would rebuild on every pass through the loop.
  const ones = i16x8.splat(<i16>(count > 0));
  for (let strip = 0; strip < count; strip++) {
    let left0 = v128.load(sketch);
    let right0 = v128.load(sketch, 16);
    let left1 = left0;
    let right1 = right0;
    let left2 = left0;
    let right2 = right0;
    let left3 = left0;
    let right3 = right0;
    let query = queries;
    const end = sketch + bytes;
    sketch += 32;
    do {
      const left = v128.load(sketch);
      const right = v128.load(sketch, 16);
      let value = v128.load32_splat(query, 32);
      left0 = fold<Kind>(left0, value, left, ones);
      right0 = fold<Kind>(right0, value, right, ones);
      if (sizeof<Height>() >= 4) {
        value = v128.load32_splat(query, 36);
        left1 = fold<Kind>(left1, value, left, ones);
        right1 = fold<Kind>(right1, value, right, ones);
        value = v128.load32_splat(query, 40);
        left2 = fold<Kind>(left2, value, left, ones);
        right2 = fold<Kind>(right2, value, right, ones);
        value = v128.load32_splat(query, 44);
        left3 = fold<Kind>(left3, value, left, ones);
        right3 = fold<Kind>(right3, value, right, ones);
      }
      query += 32;
      sketch += 32;
    } while (sketch < end);
    if (sizeof<Height>() == sizeof<Stored>()) {
      storeScores(out, left0, right0, queries);
      storeScores(out + 32, left1, right1, queries + 4);
      storeScores(out + 64, left2, right2, queries + 8);
      storeScores(out + 96, left3, right3, queries + 12);
      return 0;
    }
    left0 = passing<Kind>(left0, right0, queries);
    if (sizeof<Height>() == 1) {
      if (v128.any_true(left0)) return (strip << 4) | 1;
      continue;
    }
    left1 = passing<Kind>(left1, right1, queries + 4);
    left2 = passing<Kind>(left2, right2, queries + 8);
    left3 = passing<Kind>(left3, right3, queries + 12);
    if (v128.any_true(v128.or(v128.or(left0, left1), v128.or(left2, left3)))) {
      const first = (<i32>v128.any_true(left0)) | ((<i32>v128.any_true(left1)) << 1);
      return (strip << 4) | first | ((<i32>v128.any_true(left2)) << 2) | ((<i32>v128.any_true(left3)) << 3);
    }
  }
  return count << 4;
}

function scanBy<Height>(measure: i32, queries: usize, sketch: usize, count: i32, bytes: usize): i32 {
  if (measure == Measure.squares) return scan<Squares, Height>(queries, sketch, count, bytes);
  if (measure == Measure.sizes) return scan<Sizes, Height>(queries, sketch, count, bytes);
  return scan<Largest, Height>(queries, sketch, count, bytes);
}

/**
 * Finds the first of `count` sketches of `bytes` each in which a point scores above the bar of one of `height`
 * queries, 1 or 4. Returns 16 times its number, or 16 `count`, plus a bit for each such query.
 */
export function scanSketches(
  measure: i32,
  queries: usize,
  height: i32,
  sketch: usize,
  count: i32,
  bytes: i32,
): i32 {
  if (height == 1) return scanBy<One>(measure, queries, sketch, count, bytes);
  return scanBy<Four>(measure, queries, sketch, count, bytes);
}

/** For each of four queries, writes the Euclidean scores of a sketch's eight points, plus the query's own i32. */
export function scoreSketch(queries: usize, sketch: usize, bytes: i32, out: usize): void {
  scan<Squares, Stored>(queries, sketch, 1, bytes, out);
}
