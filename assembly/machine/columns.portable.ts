import { heap } from './memory.portable';

export function addDeviations(
  x: usize,
  n: i32,
  weight: f64,
  origin: usize,
  sums: usize,
  spreads: usize,
): void {
  const memory = heap;
  for (let j = 0; j < n; j++) {
    const d = weight * (memory[(x >>> 3) + j] - memory[(origin >>> 3) + j]);
    memory[(sums >>> 3) + j] += d;
    memory[(spreads >>> 3) + j] += Math.abs(d);
  }
}

export function standardize(
  x: usize,
  n: i32,
  weight: f64,
  origin: usize,
  offset: usize,
  factor: usize,
  squares: usize,
): void {
  const memory = heap;
  for (let j = 0; j < n; j++) {
    const centred = memory[(x >>> 3) + j] - memory[(origin >>> 3) + j] - memory[(offset >>> 3) + j];
    const value = centred * memory[(factor >>> 3) + j] * weight;
    memory[(x >>> 3) + j] = value;
    memory[(squares >>> 3) + j] += value * value;
  }
}
