// The inner loop of a histogram: one vector addition adds a row's pair of f64 to a bin.

/** From one feature's bins to the next's: 256 pairs, and a line more so that equal bins do not share a cache set. */
export const BIN_STRIDE: i32 = 4160;

/** Rows gathered at a time, and the bytes of room that they need. */
const GATHERED_ROWS: i32 = 64;
export const GATHER_BYTES: i32 = 2112;

function addToBin(bins: usize, codes: u64, pair: v128): void {
  const bin = bins + ((<usize>codes & 255) << 4);
  v128.store(bin, f64x2.add(v128.load(bin), pair));
}

function addGathered(at: usize, end: usize, width: i32, bins: usize): void {
  for (let next = load<u64>(at, 16); at < end; at += 32) {
    const codes = next;
    const more = <u64>load<u16>(at, 24);
    const pair = v128.load(at);
    next = load<u64>(at, 48);
    addToBin(bins, codes, pair);
    if (width == 1) continue;
    addToBin(bins + BIN_STRIDE, codes >> 8, pair);
    if (width == 2) continue;
    addToBin(bins + 2 * BIN_STRIDE, codes >> 16, pair);
    if (width == 3) continue;
    addToBin(bins + 3 * BIN_STRIDE, codes >> 24, pair);
    if (width == 4) continue;
    addToBin(bins + 4 * BIN_STRIDE, codes >> 32, pair);
    if (width == 5) continue;
    addToBin(bins + 5 * BIN_STRIDE, codes >> 40, pair);
    if (width == 6) continue;
    addToBin(bins + 6 * BIN_STRIDE, codes >> 48, pair);
    if (width == 7) continue;
    addToBin(bins + 7 * BIN_STRIDE, codes >> 56, pair);
    if (width == 8) continue;
    addToBin(bins + 8 * BIN_STRIDE, more, pair);
    if (width == 9) continue;
    addToBin(bins + 9 * BIN_STRIDE, more >> 8, pair);
  }
}

/**
 * For each of the n `rows` (i32), adds its pair to the bin of each of its `width` codes (u8); width is at most 10,
 * and `codes` has 16 bytes to spare. `room` has GATHER_BYTES, then the bins.
 *
 * Rows are gathered first. Where a load may not pass a store whose address is unknown, as on cloud hosts that
 * disable speculative store bypass, one loop would wait out each cache miss in turn.
 */
export function addToBins(rows: usize, n: i32, codes: usize, width: i32, pairs: usize, room: usize): void {
  for (; n > 0; n -= GATHERED_ROWS) {
    const end = room + ((<usize>min(n, GATHERED_ROWS)) << 5);
    for (let at = room; at < end; at += 32, rows += 4) {
      const row = <usize>load<i32>(rows);
      v128.store(at, v128.load(pairs + (row << 4)));
      v128.store(at, v128.load(codes + row * <usize>width), 16);
    }
    addGathered(room, end, width, room + GATHER_BYTES);
  }
}
