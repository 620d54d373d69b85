// A stable sort of i32 keys that moves only their indices: by radix, least significant digit first.
import { lesser, quotient } from '../machine/integer';
import { bitLength, sortFewKeys } from '../machine/keys';
import { atI32, getI32, setI32 } from '../machine/memory';
import { clear } from '../machine/vector';

const FEW_KEYS: i32 = 96;
const MOST_DIGIT_BITS: i32 = 11;
/** The i32 that `spare` needs beyond one for each key. */
export const SORT_SPARE: i32 = 4112;

/**
 * Fills `order` with the indices of the n keys, in ascending order of key. `range` holds the least and the
 * greatest key; all keys agree in their lowest `shared` bits.
 */
export function sortKeys(keys: usize, n: i32, range: usize, shared: i32, order: usize, spare: usize): void {
  const least = getI32(range, 0);
  const bits = bitLength(getI32(range, 1) - least);
  if (n <= FEW_KEYS && bits <= 24) sortFewKeys(keys, n, least, order, spare);
  else if (n <= 24) insertKeys(keys, n, order);
  else sortDigits(keys, n, least, shared, bits - shared, order, spare);
}

function insertKeys(keys: usize, n: i32, order: usize): void {
  for (let i = 0; i < n; i++) {
    let at = i;
    for (; at > 0 && getI32(keys, getI32(order, at - 1)) > getI32(keys, i); at--)
      setI32(order, at, getI32(order, at - 1));
    setI32(order, at, i);
  }
}

/** Each pass also counts the next one's digits. */
function sortDigits(
  keys: usize,
  n: i32,
  least: i32,
  shift: i32,
  bits: i32,
  order: usize,
  spare: usize,
): void {
  // Buckets beyond twice the keys cost more to clear and add up than the pass that they save.
  const widest = lesser(MOST_DIGIT_BITS, bitLength(n) + 1);
  const passes = bits <= widest ? 1 : quotient(bits + widest - 1, widest);
  const width = bits <= 0 ? 1 : quotient(bits + passes - 1, passes);
  const mask = (1 << width) - 1;
  let starts = spare;
  let counts = atI32(spare, 1 << MOST_DIGIT_BITS);
  const buffer = atI32(spare, 2 << MOST_DIGIT_BITS);
  let target = (passes & 1) == 1 ? order : buffer;

  clear(starts, 1 << (width - 1));
  for (let i = 0; i < n; i++) bump(starts, ((getI32(keys, i) - least) >>> shift) & mask);
  for (let pass = 0; pass < passes; pass++, shift += width) {
    const source = target == order ? buffer : order;
    accumulate(starts, mask + 1);
    if (pass + 1 < passes) clear(counts, 1 << (width - 1));
    if (passes == 1) {
      for (let i = 0; i < n; i++) setI32(target, bump(starts, (getI32(keys, i) - least) >>> shift), i);
    } else if (pass + 1 == passes) {
      for (let k = 0; k < n; k++) {
        const i = getI32(source, k);
        setI32(target, bump(starts, (getI32(keys, i) - least) >>> shift), i);
      }
    } else {
      for (let k = 0; k < n; k++) {
        const i = pass == 0 ? k : getI32(source, k);
        const digits = (getI32(keys, i) - least) >>> shift;
        setI32(target, bump(starts, digits & mask), i);
        bump(counts, (digits >>> width) & mask);
      }
    }
    const used = starts;
    starts = counts;
    counts = used;
    target = source;
  }
}

/** Adds 1 to a count, and returns what it held. */
function bump(counts: usize, digit: i32): i32 {
  const count = getI32(counts, digit);
  setI32(counts, digit, count + 1);
  return count;
}

/** Turns each count into the sum of those before it. */
function accumulate(counts: usize, n: i32): void {
  let sum = 0;
  for (let digit = 0; digit < n; digit += 2) {
    const first = getI32(counts, digit);
    const second = getI32(counts, digit + 1);
    setI32(counts, digit, sum);
    setI32(counts, digit + 1, sum + first);
    sum += first + second;
  }
}
