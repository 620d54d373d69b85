import { bytes, heap, ints } from './memory.portable';

export const BIN_STRIDE: i32 = 4160;
export const GATHER_BYTES: i32 = 2048;

export function addToBins(rows: usize, n: i32, codes: usize, width: i32, pairs: usize, room: usize): void {
  const [floats, indices, octets] = [heap, ints, bytes];
  for (let k = rows >>> 2, end = k + n; k < end; k++) {
    const row = indices[k];
    const first = floats[(pairs >>> 3) + 2 * row];
    const second = floats[(pairs >>> 3) + 2 * row + 1];
    for (let j = 0, at = codes + row * width; j < width; j++) {
      const bin = ((room + GATHER_BYTES) >>> 3) + j * (BIN_STRIDE >> 3) + 2 * octets[at + j];
      floats[bin] += first;
      floats[bin + 1] += second;
    }
  }
}
