export let heap: Float64Array = new Float64Array(0);

/** Points every portable kernel at `memory`. */
export function attachHeap(memory: Float64Array): void {
  heap = memory;
}

export function atF64(base: usize, i: i32): usize {
  return base + i * 8;
}

export function getF64(base: usize, i: i32): f64 {
  return heap[(base >>> 3) + i];
}

export function setF64(base: usize, i: i32, value: f64): void {
  heap[(base >>> 3) + i] = value;
}
