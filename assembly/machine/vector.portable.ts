import { heap } from './memory.portable';

export function dot(x: usize, y: usize, n: i32): f64 {
  const memory = heap;
  let sum = 0;
  for (let i = x >>> 3, j = y >>> 3, end = i + n; i < end; i++, j++) sum += memory[i] * memory[j];
  return sum;
}

export function axpy(alpha: f64, x: usize, y: usize, n: i32): void {
  const memory = heap;
  for (let i = x >>> 3, j = y >>> 3, end = i + n; i < end; i++, j++) memory[j] += alpha * memory[i];
}

export function scale(alpha: f64, x: usize, y: usize, n: i32): void {
  const memory = heap;
  for (let i = x >>> 3, j = y >>> 3, end = i + n; i < end; i++, j++) memory[j] = alpha * memory[i];
}

export function clear(x: usize, n: i32): void {
  heap.fill(0, x >>> 3, (x >>> 3) + n);
}

export function magnitude(x: usize, n: i32): f64 {
  const memory = heap;
  let most = 0;
  for (let i = x >>> 3, end = i + n; i < end; i++) {
    const size = Math.abs(memory[i]);
    if (size <= most) continue;
    if (!Number.isFinite(size)) return NaN;
    most = size;
  }
  return most;
}
