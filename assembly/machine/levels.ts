// Rows as 16-bit levels, and the ranking of their scores. assembly/cluster/screen.ts describes both.
import { addProduct, sumLanes } from './vector';

/** Whether k-means screens its rows. */
export const SCREENS = true;

/** Writes round(factor (x − origin)) for n values, and a 0 if n is odd. Returns the sum of their squares. */
export function writeLevels(x: usize, origin: usize, n: i32, factor: f64, out: usize): f64 {
  const scale = f64x2.splat(factor);
  // Adding 1.5 × 2⁵² rounds a number, and leaves it in the low bits as an integer.
  const shift = f64x2.splat(6755399441055744);
  let squares = f64x2.splat(0);
  for (; n > 0; n -= 2, x += 16, origin += 16, out += 4) {
    const gap =
      n > 1
        ? f64x2.sub(v128.load(x), v128.load(origin))
        : f64x2.sub(v128.load64_zero(x), v128.load64_zero(origin));
    const bits = addProduct(shift, gap, scale);
    const level = f64x2.sub(bits, shift);
    squares = addProduct(squares, level, level);
    v128.store32_lane(out, v128.shuffle<u16>(bits, bits, 0, 4, 0, 4, 0, 4, 0, 4), 0);
  }
  return sumLanes(squares);
}

/** Puts the `words` i32 at each of four addresses, a multiple of 4 of them, into four adjacent lanes of a sketch. */
export function gatherLanes(addresses: usize, words: i32, lanes: usize): void {
  const a = <usize>load<u32>(addresses);
  const b = <usize>load<u32>(addresses, 4);
  const c = <usize>load<u32>(addresses, 8);
  const d = <usize>load<u32>(addresses, 12);
  for (let at: usize = 0; at < (<usize>words) << 2; at += 16, lanes += 128) {
    const lowAB = v128.shuffle<u32>(v128.load(a + at), v128.load(b + at), 0, 4, 1, 5);
    const highAB = v128.shuffle<u32>(v128.load(a + at), v128.load(b + at), 2, 6, 3, 7);
    const lowCD = v128.shuffle<u32>(v128.load(c + at), v128.load(d + at), 0, 4, 1, 5);
    const highCD = v128.shuffle<u32>(v128.load(c + at), v128.load(d + at), 2, 6, 3, 7);
    v128.store(lanes, v128.shuffle<u64>(lowAB, lowCD, 0, 2));
    v128.store(lanes, v128.shuffle<u64>(lowAB, lowCD, 1, 3), 32);
    v128.store(lanes, v128.shuffle<u64>(highAB, highCD, 0, 2), 64);
    v128.store(lanes, v128.shuffle<u64>(highAB, highCD, 1, 3), 96);
  }
}

/** Writes √(−2 score), or 0, for four scores. In f32 that is much faster, and within 0.01. */
function storeDistances(out: usize, scores: v128): void {
  const halves = f32x4.convert_i32x4_s(i32x4.min_s(scores, i32x4.splat(0)));
  const roots = f32x4.sqrt(f32x4.abs(f32x4.add(halves, halves)));
  v128.store(out, f64x2.promote_low_f32x4(roots));
  v128.store(out, f64x2.promote_low_f32x4(v128.shuffle<u64>(roots, roots, 1, 1)), 16);
}

/**
 * Ranks four adjacent lanes of `count` rows of eight scores. `winners` takes the row of each one's first highest score.
 * `distances` takes those of that score and, eight values on, of the next highest.
 */
export function rankLanes(scores: usize, count: i32, winners: usize, distances: usize): void {
  let best = v128.load(scores);
  let second = i32x4.splat(i32.MIN_VALUE);
  let winner = i32x4.splat(0);
  for (let row = 1; row < count; row++) {
    const score = v128.load((scores += 32));
    winner = i32x4.max_s(winner, v128.and(i32x4.splat(row), i32x4.gt_s(score, best)));
    second = i32x4.max_s(second, i32x4.min_s(score, best));
    best = i32x4.max_s(best, score);
  }
  v128.store(winners, winner);
  storeDistances(distances, best);
  storeDistances(distances + 64, second);
}
