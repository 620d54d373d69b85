// Operations on 32-bit sort keys. Runs of keys have room for 16 more past their end.

/** The bits needed for `word`, read as unsigned. */
export function bitLength(word: i32): i32 {
  return 32 - clz(word);
}

/**
 * Random bits for draw number `index` of the stream `seed`: a Weyl sequence through MurmurHash3's finaliser.
 * The seed enters twice, or all streams would be stretches of one cycle, and long ones would overlap.
 */
export function randomWord(seed: i32, index: i32): i32 {
  let word = seed + index * 0x9e3779b9;
  word = (word ^ (word >>> 16)) * 0x85ebca6b;
  word = (word ^ (word >>> 13) ^ seed) * 0xc2b2ae35;
  return word ^ (word >>> 16);
}

/** The whole part of an x in [0, 2³¹). */
export function wholePart(x: f64): i32 {
  return <i32>x;
}

/** Adds to a counter that other threads use too, and returns what it held. */
export function claim(counter: usize, count: i32): i32 {
  return atomic.add<i32>(counter, count);
}

/** Writes the least and the greatest of n keys to `range`. */
export function keyRange(keys: usize, n: i32, range: usize): void {
  const end = keys + ((<usize>n) << 2);
  let least = v128.load32_splat(keys);
  let most = least;
  v128.store(end, least);
  for (let at = keys; at < end; at += 16) {
    least = i32x4.min_s(least, v128.load(at));
    most = i32x4.max_s(most, v128.load(at));
  }
  storeRange(least, most, range);
}

function storeRange(least: v128, most: v128, range: usize): void {
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  most = i32x4.max_s(most, i32x4.shuffle(most, most, 2, 3, 0, 1));
  v128.store32_lane(range, i32x4.min_s(least, i32x4.shuffle(least, least, 1, 0, 3, 2)), 0);
  v128.store32_lane(range, i32x4.max_s(most, i32x4.shuffle(most, most, 1, 0, 3, 2)), 0, 4);
}

/** keys[i] = table[indices[i]], from a table of u16 or of i32, and their range.  */
export function gatherKeys(
  table: usize,
  isNarrow: boolean,
  indices: usize,
  n: i32,
  keys: usize,
  range: usize,
): void {
  const last = (<usize>(n - 1)) << 2;
  const shift: usize = isNarrow ? 1 : 2;
  // Reading a u16 as the low half of an i32 needs two bytes of room after the table.
  const mask = i32x4.splat(isNarrow ? 0xffff : -1);
  let least = i32x4.splat(i32.MAX_VALUE);
  let most = i32x4.splat(0);
  let at: usize = 0;
  for (; at + 12 < last; at += 16) {
    let four = v128.load32_zero(table + (load<usize>(indices + at) << shift));
    four = v128.load32_lane(table + (load<usize>(indices + at, 4) << shift), four, 1);
    four = v128.load32_lane(table + (load<usize>(indices + at, 8) << shift), four, 2);
    four = v128.load32_lane(table + (load<usize>(indices + at, 12) << shift), four, 3);
    four = v128.and(four, mask);
    v128.store(keys + at, four);
    least = i32x4.min_s(least, four);
    most = i32x4.max_s(most, four);
  }
  // The last key fills the lanes past the end.
  let rest = v128.load32_splat(table + (load<usize>(indices + last) << shift));
  rest = v128.load32_lane(table + (load<usize>(indices + at) << shift), rest, 0);
  rest = v128.load32_lane(table + (load<usize>(indices + min(at + 4, last)) << shift), rest, 1);
  rest = v128.load32_lane(table + (load<usize>(indices + min(at + 8, last)) << shift), rest, 2);
  rest = v128.and(rest, mask);
  v128.store(keys + at, rest);
  storeRange(i32x4.min_s(least, rest), i32x4.max_s(most, rest), range);
}

/** Replaces each key with 1 where it is above `cut`, and otherwise with 0. */
export function markAbove(keys: usize, n: i32, cut: i32): void {
  const limit = i32x4.splat(cut);
  const end = keys + ((<usize>n) << 2);
  for (let at = keys; at < end; at += 16) v128.store(at, i32x4.neg(i32x4.gt_s(v128.load(at), limit)));
}

/** Sums x over the keys up to `cut`, and over those above it, into the two f64 of `sums`. It reads up to 3 x too many. */
export function sumSides(keys: usize, n: i32, cut: i32, x: usize, sums: usize): void {
  const limit = i32x4.splat(cut);
  const four = i32x4.splat(4);
  let left = i32x4.sub(i32x4.splat(n), i32x4(0, 1, 2, 3));
  let low = f64x2.splat(0);
  let high = low;
  for (let at: usize = 0; at < (<usize>n) << 2; at += 16) {
    const inside = i32x4.gt_s(left, i32x4.splat(0));
    const above = i32x4.gt_s(v128.load(keys + at), limit);
    const a = v128.load(x + 2 * at);
    const b = v128.load(x + 2 * at, 16);
    low = f64x2.add(low, sumWhere(v128.andnot(inside, above), a, b));
    high = f64x2.add(high, sumWhere(v128.and(inside, above), a, b));
    left = i32x4.sub(left, four);
  }
  v128.store(sums, f64x2.add(f64x2.shuffle(low, high, 0, 2), f64x2.shuffle(low, high, 1, 3)));
}

/** a + b, with 0 for those of their four values that the four lanes of `mask` do not choose. */
function sumWhere(mask: v128, a: v128, b: v128): v128 {
  return f64x2.add(v128.and(a, i64x2.extend_low_i32x4_s(mask)), v128.and(b, i64x2.extend_high_i32x4_s(mask)));
}

/**
 * Sorts up to 128 keys that lie within 2²⁴ of `least`, as `sortKeys` does. Each finds its place by counting the
 * smaller ones: quadratic, but with no branch to mispredict.
 */
export function sortFewKeys(keys: usize, n: i32, least: i32, order: usize, spare: usize): void {
  const end = (<usize>n) << 2;
  let index = i32x4(0, 1, 2, 3);
  for (let at: usize = 0; at < end; at += 16) {
    const key = i32x4.sub(v128.load(keys + at), i32x4.splat(least));
    v128.store(spare + at, v128.or(i32x4.shl(key, 7), index));
    index = i32x4.add(index, i32x4.splat(4));
  }
  const places = spare + 512;
  for (let at: usize = 0; at < end; at += 64) {
    const a = v128.load(spare + at);
    const b = v128.load(spare + at, 16);
    const c = v128.load(spare + at, 32);
    const d = v128.load(spare + at, 48);
    let belowA = i32x4.splat(0);
    let belowB = belowA;
    let belowC = belowA;
    let belowD = belowA;
    for (let other = spare; other < spare + end; other += 4) {
      const key = v128.load32_splat(other);
      belowA = i32x4.sub(belowA, i32x4.gt_s(a, key));
      belowB = i32x4.sub(belowB, i32x4.gt_s(b, key));
      belowC = i32x4.sub(belowC, i32x4.gt_s(c, key));
      belowD = i32x4.sub(belowD, i32x4.gt_s(d, key));
    }
    v128.store(places + at, belowA);
    v128.store(places + at, belowB, 16);
    v128.store(places + at, belowC, 32);
    v128.store(places + at, belowD, 48);
  }
  for (let i = 0; i < n; i++) store<i32>(order + (load<usize>(places + ((<usize>i) << 2)) << 2), i);
}
