import { heap, ints, shorts } from './memory.portable';

/** Screening pays only with SIMD. A bundler drops all that this guards, and the rest of this file serves the tests. */
export const SCREENS = false as boolean;

export function writeLevels(x: usize, origin: usize, n: i32, factor: f64, out: usize): f64 {
  let squares = 0;
  for (let j = 0; j < n + (n & 1); j++) {
    const gap = j < n ? heap[(x >>> 3) + j] - heap[(origin >>> 3) + j] : 0;
    const level = 6755399441055744 + gap * factor - 6755399441055744;
    shorts[(out >>> 1) + j] = level;
    squares += level * level;
  }
  return squares;
}

export function gatherLanes(addresses: usize, words: i32, lanes: usize): void {
  for (let lane = 0; lane < 4; lane++) {
    const row = ints[(addresses >>> 2) + lane] >>> 2;
    for (let k = 0; k < words; k++) ints[(lanes >>> 2) + lane + 8 * k] = ints[row + k];
  }
}

function distanceOf(score: number): number {
  return Math.fround(Math.sqrt(Math.max(0, -2 * Math.fround(score))));
}

export function rankLanes(scores: usize, count: i32, winners: usize, distances: usize): void {
  for (let lane = 0; lane < 4; lane++) {
    let best = -(2 ** 31);
    let second = best;
    for (let row = 0; row < count; row++) {
      const score = ints[(scores >>> 2) + lane + 8 * row];
      if (score > best) ints[(winners >>> 2) + lane] = row;
      second = Math.max(second, Math.min(score, best));
      best = Math.max(best, score);
    }
    heap[(distances >>> 3) + lane] = distanceOf(best);
    heap[(distances >>> 3) + lane + 8] = distanceOf(second);
  }
}
