import { Measure } from '../distance/measure';
import { ints } from './memory.portable';

export function scanSketches(
  measure: Measure,
  queries: usize,
  height: i32,
  sketch: usize,
  count: i32,
  bytes: i32,
): i32 {
  const words = bytes >> 2;
  for (let strip = 0, at = sketch >>> 2; strip < count; strip++, at += words) {
    let passed = 0;
    for (let row = 0; row < height; row++) {
      const query = (queries >>> 2) + row;
      if (passes(measure, query, at, words) || passes(measure, query, at + 4, words)) passed |= 1 << row;
    }
    if (passed) return (strip << 4) | passed;
  }
  return count << 4;
}

/** Whether any of the four points at index `point` scores above the bar of the query at index `query`. */
function passes(measure: Measure, query: number, point: number, words: number): boolean {
  const memory = ints;
  let s0 = memory[point],
    s1 = memory[point + 1],
    s2 = memory[point + 2],
    s3 = memory[point + 3];
  for (let k = 8; k < words; k += 8) {
    const pair = memory[query + k];
    const at = point + k;
    s0 = fold(measure, s0, pair, memory[at]);
    s1 = fold(measure, s1, pair, memory[at + 1]);
    s2 = fold(measure, s2, pair, memory[at + 2]);
    s3 = fold(measure, s3, pair, memory[at + 3]);
  }
  return Math.max(s0, s1, s2, s3) > memory[query];
}

function fold(measure: Measure, sum: number, a: number, b: number): number {
  const a0 = (a << 16) >> 16,
    a1 = a >> 16,
    b0 = (b << 16) >> 16,
    b1 = b >> 16;
  if (measure === Measure.squares) return (sum + Math.imul(a0, b0) + Math.imul(a1, b1)) | 0;
  if (measure === Measure.sizes) return (sum + below(a0, b0) + below(a1, b1)) | 0;
  return below(sum, below(below(a0 - b0, b0 - a0), below(a1 - b1, b1 - a1)));
}

/** The lesser, without a branch to mispredict. */
function below(a: number, b: number): number {
  const gap = (a - b) | 0;
  return (b + (gap & (gap >> 31))) | 0;
}

export function scoreSketch(queries: usize, sketch: usize, bytes: i32, out: usize): void {
  for (let pair = 0; pair < 32; pair++) {
    const query = (queries >>> 2) + (pair >> 3);
    const point = (sketch >>> 2) + (pair & 7);
    let sum = (ints[query] + ints[point]) | 0;
    for (let k = 8; k < bytes >> 2; k += 8)
      sum = fold(Measure.squares, sum, ints[query + k], ints[point + k]);
    ints[(out >>> 2) + pair] = sum;
  }
}
