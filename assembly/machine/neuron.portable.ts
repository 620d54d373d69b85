import { heap } from './memory.portable';

// Arithmetic in place of branches, which would be mispredicted on every other unit.

export function rectify(x: usize, n: i32): void {
  const memory = heap;
  for (let i = x >>> 3, end = i + n; i < end; i++) memory[i] = memory[i] / 2 + Math.abs(memory[i]) / 2;
}

export function keepWherePositive(gate: usize, x: usize, n: i32): void {
  const memory = heap;
  for (let i = gate >>> 3, j = x >>> 3, end = i + n; i < end; i++, j++) memory[j] *= Number(memory[i] > 0);
}

export function adamStep(
  theta: usize,
  gradient: usize,
  means: usize,
  squares: usize,
  n: i32,
  rate: f64,
  beta1: f64,
  beta2: f64,
  epsilon: f64,
  floor: f64,
): void {
  const memory = heap;
  for (let i = 0; i < n; i++) {
    const slope = memory[(gradient >>> 3) + i];
    const mean = (1 - beta1) * slope + beta1 * memory[(means >>> 3) + i] + floor - floor;
    const square = (1 - beta2) * (slope * slope) + beta2 * memory[(squares >>> 3) + i] + floor - floor;
    const direction = mean / (Math.sqrt(square) + epsilon);
    memory[(means >>> 3) + i] = mean;
    memory[(squares >>> 3) + i] = square;
    memory[(theta >>> 3) + i] = memory[(theta >>> 3) + i] - rate * direction + floor - floor;
  }
}
