import { heap, ints, shorts } from './memory.portable';

export function bitLength(word: i32): i32 {
  return 32 - Math.clz32(word);
}

export function randomWord(seed: i32, index: i32): i32 {
  let word = (seed + Math.imul(index, 0x9e3779b9)) | 0;
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13) ^ seed, 0xc2b2ae35);
  return word ^ (word >>> 16);
}

export function wholePart(x: f64): i32 {
  return x | 0;
}

export function claim(counter: usize, count: i32): i32 {
  return (ints[counter >>> 2] += count) - count;
}

export function keyRange(keys: usize, n: i32, range: usize): void {
  const first = keys >>> 2;
  let least = ints[first];
  let most = least;
  for (let at = first; at < first + n; at++) {
    least = Math.min(least, ints[at]);
    most = Math.max(most, ints[at]);
  }
  ints[range >>> 2] = least;
  ints[(range >>> 2) + 1] = most;
}

export function gatherKeys(
  table: usize,
  isNarrow: boolean,
  indices: usize,
  n: i32,
  keys: usize,
  range: usize,
): void {
  const memory = ints;
  const from = indices >>> 2;
  const to = keys >>> 2;
  if (isNarrow) for (let i = 0; i < n; i++) memory[to + i] = shorts[(table >>> 1) + memory[from + i]];
  else for (let i = 0; i < n; i++) memory[to + i] = memory[(table >>> 2) + memory[from + i]];
  keyRange(keys, n, range);
}

export function markAbove(keys: usize, n: i32, cut: i32): void {
  const first = keys >>> 2;
  for (let at = first; at < first + n; at++) ints[at] = +(ints[at] > cut);
}

export function sumSides(keys: usize, n: i32, cut: i32, x: usize, sums: usize): void {
  let low = 0;
  let high = 0;
  for (let i = 0; i < n; i++) {
    const above = heap[(x >>> 3) + i] * +(ints[(keys >>> 2) + i] > cut);
    low += heap[(x >>> 3) + i] - above;
    high += above;
  }
  heap[sums >>> 3] = low;
  heap[(sums >>> 3) + 1] = high;
}

export function sortFewKeys(keys: usize, n: i32, least: i32, order: usize, spare: usize): void {
  const memory = ints;
  const sorted = spare >>> 2;
  for (let i = 0; i < n; i++) {
    const packed = ((memory[(keys >>> 2) + i] - least) << 7) | i;
    let at = sorted + i;
    for (; at > sorted && memory[at - 1] > packed; at--) memory[at] = memory[at - 1];
    memory[at] = packed;
  }
  for (let i = 0; i < n; i++) memory[(order >>> 2) + i] = memory[sorted + i] & 127;
}
