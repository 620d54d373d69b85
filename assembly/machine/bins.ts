// The inner loop of a histogram: one vector addition adds a row's pair of f64 to a bin.

/** From one feature's bins to the next's: 256 pairs, and a line more so that equal bins do not share a cache set. */
export const BIN_STRIDE: i32 = 4160;

function addToBin(bins: usize, code: usize, pair: v128): void {
  const bin = bins + (code << 4);
  v128.store(bin, f64x2.add(v128.load(bin), pair));
}

/** For each of the n `rows` (i32), adds its pair to the bin of each of its `width` codes (u8); width is at most 10. */
export function addToBins(rows: usize, n: i32, codes: usize, width: i32, pairs: usize, bins: usize): void {
  for (const end = rows + ((<usize>n) << 2); rows < end; rows += 4) {
    const row = <usize>load<i32>(rows);
    const pair = v128.load(pairs + (row << 4));
    const at = codes + row * <usize>width;
    addToBin(bins, load<u8>(at), pair);
    if (width == 1) continue;
    addToBin(bins + BIN_STRIDE, load<u8>(at, 1), pair);
    if (width == 2) continue;
    addToBin(bins + 2 * BIN_STRIDE, load<u8>(at, 2), pair);
    if (width == 3) continue;
    addToBin(bins + 3 * BIN_STRIDE, load<u8>(at, 3), pair);
    if (width == 4) continue;
    addToBin(bins + 4 * BIN_STRIDE, load<u8>(at, 4), pair);
    if (width == 5) continue;
    addToBin(bins + 5 * BIN_STRIDE, load<u8>(at, 5), pair);
    if (width == 6) continue;
    addToBin(bins + 6 * BIN_STRIDE, load<u8>(at, 6), pair);
    if (width == 7) continue;
    addToBin(bins + 7 * BIN_STRIDE, load<u8>(at, 7), pair);
    if (width == 8) continue;
    addToBin(bins + 8 * BIN_STRIDE, load<u8>(at, 8), pair);
    if (width == 9) continue;
    addToBin(bins + 9 * BIN_STRIDE, load<u8>(at, 9), pair);
  }
}
