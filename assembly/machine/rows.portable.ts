import { atF64, getF64, setF64 } from './memory.portable';
import { axpy, dot } from './vector.portable';

export function dotRows(a: usize, step: i32, rows: i32, cols: i32, v: usize, out: usize): void {
  for (let i = 0; i < rows; i++) setF64(out, i, dot(atF64(a, i * step), v, cols));
}

export function combineRows(a: usize, step: i32, rows: i32, cols: i32, weights: usize, out: usize): void {
  for (let i = 0; i < rows; i++) axpy(getF64(weights, i), atF64(a, i * step), out, cols);
}
