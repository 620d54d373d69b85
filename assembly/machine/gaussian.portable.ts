import { heap } from './memory.portable';

export function addMoments(x: usize, n: i32, share: f64, table: usize): void {
  const memory = heap;
  for (let i = x >>> 3, at = table >>> 3, end = i + n; i < end; i++, at++) {
    const d = memory[i] - memory[at];
    const z = d * memory[at + 2 * n];
    memory[at + n] += share * d;
    memory[at + 3 * n] += share * z * z;
    if (Math.abs(d) > memory[at + 4 * n]) memory[at + 4 * n] = Math.abs(d);
  }
}

export function squaresOfFour(x: usize, n: i32, table: usize, out: usize, outStep: i32): void {
  const memory = heap;
  let s0 = 0;
  let s1 = 0;
  let s2 = 0;
  let s3 = 0;
  for (let i = x >>> 3, at = table >>> 3, end = i + n; i < end; i++, at++) {
    const origin = memory[at];
    const offset = memory[at + n];
    const factor = memory[at + 2 * n];
    s0 += ((memory[i] - origin - offset) * factor) ** 2;
    s1 += ((memory[i + n] - origin - offset) * factor) ** 2;
    s2 += ((memory[i + 2 * n] - origin - offset) * factor) ** 2;
    s3 += ((memory[i + 3 * n] - origin - offset) * factor) ** 2;
  }
  const first = out >>> 3;
  memory[first] = s0;
  memory[first + outStep] = s1;
  memory[first + 2 * outStep] = s2;
  memory[first + 3 * outStep] = s3;
}
