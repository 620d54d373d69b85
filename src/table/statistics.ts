// What fills a column, from one or more finite values, which may be reordered.

/** 2³² divided by the golden ratio, which spreads similar bits far apart. */
const GOLDEN = 0x9e3779b1;

/** Measured from the first value, a constant is exact and an offset costs no digits. Halves cannot overflow. */
function mean(values: Float64Array): number {
  const origin = values[0] / 2;
  const share = 1 / 2 ** Math.ceil(Math.log2(values.length));
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += (values[i] / 2 - origin) * share;
  return 2 * (origin + sum / (values.length * share));
}

/** Hoare's selection: puts the kth smallest in its place, with none larger before it. It sorts if pivots keep failing. */
function select(values: Float64Array, k: number): number {
  let [low, high] = [0, values.length - 1];
  for (let round = 0; low < high; round++) {
    if (round === 64) return values.sort()[k];
    const pivot = values[k];
    let [i, j] = [low, high];
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const held = values[i];
      values[i++] = values[j];
      values[j--] = held;
    }
    if (j < k) low = i;
    if (k < i) high = j;
  }
  return values[k];
}

function median(values: Float64Array): number {
  const half = values.length >> 1;
  const upper = select(values, half);
  if (values.length % 2 === 1) return upper;
  let lower = values[0];
  for (let i = 1; i < half; i++) lower = Math.max(lower, values[i]);
  return lower / 2 + upper / 2;
}

/** A tie goes to the smallest. Values are counted in a hash table, which is faster than sorting them. */
function mostFrequent(values: Float64Array): number {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const shift = Math.clz32(values.length) - 1;
  // Each slot has the place of a value's first occurrence, and its count.
  const slots = new Int32Array(2 ** (33 - shift));
  let [best, most] = [Infinity, 0];
  for (let i = 0; i < values.length; i++) {
    // Adding 0 gives −0 the bits of 0.
    const value = (values[i] += 0);
    const mixed = Math.imul(words[2 * i], GOLDEN) ^ words[2 * i + 1];
    let at = 2 * (Math.imul(mixed ^ (mixed >>> 15), GOLDEN) >>> shift);
    while (slots[at + 1] > 0 && values[slots[at]] !== value) at = (at + 2) & (slots.length - 1);
    const count = ++slots[at + 1];
    if (count === 1) slots[at] = i;
    if (count > most || (count === most && value < best)) [best, most] = [value, count];
  }
  return best;
}

export const STATISTICS = { mean, median, mostFrequent };
