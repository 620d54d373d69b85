import { heap } from './memory.portable';

export function packPanel(source: usize, lineStep: i32, depthStep: i32, depth: i32, panel: usize): void {
  const memory = heap;
  for (let i = source >>> 3, j = panel >>> 3, end = j + 4 * depth; j < end; i += depthStep, j += 4) {
    memory[j] = memory[i];
    memory[j + 1] = memory[i + lineStep];
    memory[j + 2] = memory[i + 2 * lineStep];
    memory[j + 3] = memory[i + 3 * lineStep];
  }
}

/** Two rows at a time: eight sums and their operands fill the registers. */
export function multiplyTile(
  a: usize,
  b: usize,
  depth: i32,
  alpha: f64,
  c: usize,
  step: i32,
  rows: i32,
  cols: i32,
): void {
  const memory = heap;
  for (let row = 0; row < rows; row += 2) {
    let p0 = 0,
      p1 = 0,
      p2 = 0,
      p3 = 0,
      q0 = 0,
      q1 = 0,
      q2 = 0,
      q3 = 0;
    for (let i = (a >>> 3) + row, j = b >>> 3, end = j + 4 * depth; j < end; i += 4, j += 4) {
      const p = memory[i];
      const q = memory[i + 1];
      let value = memory[j];
      p0 += p * value;
      q0 += q * value;
      value = memory[j + 1];
      p1 += p * value;
      q1 += q * value;
      value = memory[j + 2];
      p2 += p * value;
      q2 += q * value;
      value = memory[j + 3];
      p3 += p * value;
      q3 += q * value;
    }
    const at = (c >>> 3) + row * step;
    addSome(at, cols, alpha * p0, alpha * p1, alpha * p2, alpha * p3);
    if (row + 1 < rows) addSome(at + step, cols, alpha * q0, alpha * q1, alpha * q2, alpha * q3);
  }
}

function addSome(at: number, cols: number, v0: number, v1: number, v2: number, v3: number): void {
  heap[at] += v0;
  if (cols > 1) heap[at + 1] += v1;
  if (cols > 2) heap[at + 2] += v2;
  if (cols > 3) heap[at + 3] += v3;
}
