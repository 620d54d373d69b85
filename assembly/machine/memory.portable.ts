export let heap: Float64Array = new Float64Array(0);
export let ints: Int32Array = new Int32Array(0);
export let shorts: Uint16Array = new Uint16Array(0);
export let bytes: Uint8Array = new Uint8Array(0);

/** Points every portable kernel at `memory`. */
export function attachHeap(memory: Float64Array): void {
  heap = memory;
  ints = new Int32Array(memory.buffer);
  shorts = new Uint16Array(memory.buffer);
  bytes = new Uint8Array(memory.buffer);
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

export function addF64(base: usize, i: i32, amount: f64): void {
  heap[(base >>> 3) + i] += amount;
}

export function atI32(base: usize, i: i32): usize {
  return base + i * 4;
}

export function getI32(base: usize, i: i32): i32 {
  return ints[(base >>> 2) + i];
}

export function setI32(base: usize, i: i32, value: i32): void {
  ints[(base >>> 2) + i] = value;
}

export function atU16(base: usize, i: i32): usize {
  return base + i * 2;
}

export function getU16(base: usize, i: i32): i32 {
  return shorts[(base >>> 1) + i];
}

export function setU16(base: usize, i: i32, value: i32): void {
  shorts[(base >>> 1) + i] = value;
}

export function atU8(base: usize, i: i32): usize {
  return base + i;
}

export function getU8(base: usize, i: i32): i32 {
  return bytes[base + i];
}

export function setU8(base: usize, i: i32, value: i32): void {
  bytes[base + i] = value;
}
