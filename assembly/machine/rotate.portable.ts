import { heap } from './memory.portable';

export function rotateStrip(row: usize, step: i32, rotations: usize, count: i32): void {
  const memory = heap;
  for (let k = 0, start = row >>> 3; k < count; k++, start += step) {
    const c = memory[(rotations >>> 3) + 2 * k];
    const s = memory[(rotations >>> 3) + 2 * k + 1];
    for (let i = start; i < start + 8; i++) {
      const x = memory[i];
      const y = memory[i + step];
      memory[i] = c * x + s * y;
      memory[i + step] = c * y - s * x;
    }
  }
}
