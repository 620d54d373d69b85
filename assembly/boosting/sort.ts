// Orders rows by an f64 column: a radix sort, least significant digit first, on the bits of the values.
import { atI32, getI32, setI32 } from '../machine/memory';

export const SORT_BUCKETS: i32 = 2048;

/** Digit 0 to 5 of a key that ascends with the value. */
function digitOf(column: usize, row: i32, digit: i32): i32 {
  const sign = getI32(column, 2 * row + 1) >> 31;
  if (digit < 3) return ((getI32(column, 2 * row) ^ sign) >>> (11 * digit)) & 2047;
  return ((getI32(column, 2 * row + 1) ^ (sign | (1 << 31))) >>> (11 * (digit - 3))) & 2047;
}

/** Sorts the n `rows`, which have n more and SORT_BUCKETS i32 of room after them. Returns where they end up. */
export function sortRows(column: usize, rows: usize, n: i32): usize {
  const starts = atI32(rows, 2 * n);
  let spare = atI32(rows, n);
  for (let digit = 0; digit < 6; digit++) {
    for (let b = 0; b < SORT_BUCKETS; b++) setI32(starts, b, 0);
    for (let k = 0; k < n; k++) {
      const bucket = digitOf(column, getI32(rows, k), digit);
      setI32(starts, bucket, getI32(starts, bucket) + 1);
    }
    if (n == 0 || getI32(starts, digitOf(column, getI32(rows, 0), digit)) == n) continue;
    for (let b = 0, start = 0; b < SORT_BUCKETS; b++) {
      const count = getI32(starts, b);
      setI32(starts, b, start);
      start += count;
    }
    for (let k = 0; k < n; k++) {
      const bucket = digitOf(column, getI32(rows, k), digit);
      const place = getI32(starts, bucket);
      setI32(spare, place, getI32(rows, k));
      setI32(starts, bucket, place + 1);
    }
    const sorted = spare;
    spare = rows;
    rows = sorted;
  }
  return rows;
}
