import { heap } from './memory.portable';

export function grow(rate: f64, x: usize, _powers: usize, n: i32): void {
  const memory = heap;
  for (let i = x >>> 3, end = i + n; i < end; i++) memory[i] = Math.exp(rate * memory[i]);
}
