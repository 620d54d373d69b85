import { heap } from './memory.portable';

export function measurePair(x: usize, rows: i32, step: i32, weights: usize, origin: usize, out: usize): void {
  const memory = heap;
  for (let lane = 0; lane < 2; lane++) {
    const start = memory[(origin >>> 3) + lane];
    let least = Infinity;
    let most = -Infinity;
    let total = 0;
    let sum = 0;
    for (let i = 0, at = (x >>> 3) + lane; i < rows; i++, at += step) {
      const weight = memory[(weights >>> 3) + i];
      const value = memory[at];
      if (weight === 0 || Number.isNaN(value)) continue;
      if (value < least) least = value;
      if (value > most) most = value;
      total += weight;
      sum += weight * (value - start);
    }
    const first = (out >>> 3) + lane;
    memory[first] = least;
    memory[first + 2] = most;
    memory[first + 4] = total;
    memory[first + 6] = sum;
  }
}

export function squarePair(x: usize, rows: i32, step: i32, weights: usize, mapping: usize, out: usize): void {
  const memory = heap;
  for (let lane = 0; lane < 2; lane++) {
    const origin = memory[(mapping >>> 3) + lane];
    const offset = memory[(mapping >>> 3) + lane + 2];
    const factor = memory[(mapping >>> 3) + lane + 4];
    let sum = 0;
    for (let i = 0, at = (x >>> 3) + lane; i < rows; i++, at += step) {
      const weight = memory[(weights >>> 3) + i];
      const distance = (memory[at] - origin - offset) * factor;
      if (weight !== 0 && !Number.isNaN(memory[at])) sum += weight * distance * distance;
    }
    memory[(out >>> 3) + lane] = sum;
  }
}
