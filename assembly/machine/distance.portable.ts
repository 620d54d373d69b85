import { Measure } from '../distance/measure';
import { heap } from './memory.portable';

export function measureTile(
  measure: Measure,
  query: usize,
  panel: usize,
  cols: i32,
  out: usize,
  step: i32,
): void {
  for (let row = 0; row < 4; row++)
    measurePanel(measure, (query >>> 3) + row * cols, panel >>> 3, cols, (out >>> 3) + row * step);
}

export function measureStrip(measure: Measure, query: usize, panel: usize, cols: i32, out: usize): void {
  for (let half = 0; half < 8; half += 4)
    measurePanel(measure, query >>> 3, (panel >>> 3) + half * cols, cols, (out >>> 3) + half);
}

export function measureBoxes(measure: Measure, query: usize, box: usize, cols: i32, out: usize): void {
  const memory = heap;
  for (let side = 0; side < 2; side++) {
    let sum = 0;
    for (let i = query >>> 3, j = (box >>> 3) + side, end = i + cols; i < end; i++, j += 4) {
      const gap = most(most(memory[j] - memory[i], memory[i] - memory[j + 2]), 0);
      sum =
        measure === Measure.largest ? most(sum, gap) : sum + (measure === Measure.sizes ? gap : gap * gap);
    }
    memory[(out >>> 3) + side] = sum;
  }
}

export function least(a: f64, b: f64): f64 {
  return b < a ? b : a;
}

export function most(a: f64, b: f64): f64 {
  return b > a ? b : a;
}

export function isBelow(a: f64, b: f64): i32 {
  return +(a < b);
}

/** The query at index `i` of the heap by the panel at index `j`. */
function measurePanel(measure: Measure, i: number, j: number, cols: number, out: number): void {
  const memory = heap;
  const end = i + cols;
  let s0 = 0,
    s1 = 0,
    s2 = 0,
    s3 = 0;
  if (measure === Measure.squares) {
    for (; i < end; i++, j += 4) {
      const value = memory[i];
      const a = value - memory[j],
        b = value - memory[j + 1],
        c = value - memory[j + 2],
        d = value - memory[j + 3];
      s0 += a * a;
      s1 += b * b;
      s2 += c * c;
      s3 += d * d;
    }
  } else if (measure === Measure.products) {
    for (; i < end; i++, j += 4) {
      const value = memory[i];
      s0 += value * memory[j];
      s1 += value * memory[j + 1];
      s2 += value * memory[j + 2];
      s3 += value * memory[j + 3];
    }
  } else if (measure === Measure.sizes) {
    for (; i < end; i++, j += 4) {
      const value = memory[i];
      s0 += Math.abs(value - memory[j]);
      s1 += Math.abs(value - memory[j + 1]);
      s2 += Math.abs(value - memory[j + 2]);
      s3 += Math.abs(value - memory[j + 3]);
    }
  } else {
    for (; i < end; i++, j += 4) {
      const value = memory[i];
      s0 = Math.max(s0, Math.abs(value - memory[j]));
      s1 = Math.max(s1, Math.abs(value - memory[j + 1]));
      s2 = Math.max(s2, Math.abs(value - memory[j + 2]));
      s3 = Math.max(s3, Math.abs(value - memory[j + 3]));
    }
  }
  memory[out] = s0;
  memory[out + 1] = s1;
  memory[out + 2] = s2;
  memory[out + 3] = s3;
}
