// Random draws that depend only on a seed and on their number, so that any thread makes the same ones.
import { randomWord, wholePart } from '../machine/keys';
import { addF64, atF64, getF64 } from '../machine/memory';
import { clear } from '../machine/vector';

/** Uniform in (0, 1), with 31 random bits. */
export function randomShare(seed: i32, index: i32): f64 {
  return (<f64>(<i32>(randomWord(seed, index) >>> 1)) + 0.5) * (1.0 / 2147483648.0);
}

export function randomBelow(seed: i32, index: i32, bound: i32): i32 {
  return wholePart(randomShare(seed, index) * <f64>bound);
}

/**
 * Counts, as f64, how often each of n rows comes up in draws with replacement. `cumulative` has the running sums
 * of the rows' chances, ending in 1, or is 0 for equal chances.
 */
export function drawRows(counts: usize, n: i32, draws: i32, seed: i32, cumulative: usize): void {
  clear(counts, n);
  for (let draw = 0; draw < draws; draw++) {
    const row =
      cumulative == 0 ? randomBelow(seed, draw, n) : firstAbove(cumulative, n, randomShare(seed, draw));
    addF64(counts, row, 1);
  }
}

/** The index of the first of n ascending values above x; the last one must be. */
export function firstAbove(values: usize, n: i32, x: f64): i32 {
  let first = 0;
  let left = n;
  // Seven loads at once take little longer than one, so a search by eighths waits on memory a third as often.
  while (left >= 16) {
    const step = left >> 3;
    const at = atF64(values, first - 1);
    const passed =
      upTo(at, step, x) +
      upTo(at, 2 * step, x) +
      upTo(at, 3 * step, x) +
      upTo(at, 4 * step, x) +
      upTo(at, 5 * step, x) +
      upTo(at, 6 * step, x) +
      upTo(at, 7 * step, x);
    first += passed * step;
    left -= 7 * step;
  }
  const start = first;
  for (let k = start; k < start + left; k++) first += upTo(values, k, x);
  return first;
}

function upTo(values: usize, index: i32, x: f64): i32 {
  return getF64(values, index) <= x ? 1 : 0;
}
