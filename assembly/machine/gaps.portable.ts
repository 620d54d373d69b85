import { heap } from './memory.portable';

export function addGaps(weight: f64, x: usize, origin: usize, sums: usize, n: i32): f64 {
  const memory = heap;
  let squares = 0;
  for (let j = 0; j < n; j++) {
    const gap = memory[(x >>> 3) + j] - memory[(origin >>> 3) + j];
    memory[(sums >>> 3) + j] += weight * gap;
    squares += gap * gap;
  }
  return squares;
}
