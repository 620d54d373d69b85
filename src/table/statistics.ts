// What fills a column, from one or more finite values, which may be reordered.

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

/** A tie goes to the smallest. */
function mostFrequent(values: Float64Array): number {
  values.sort();
  let [best, longest] = [values[0], 1];
  for (let i = 1; i < values.length; i++)
    if (values[i] === values[i - longest]) [best, longest] = [values[i], longest + 1];
  return best;
}

export const STATISTICS = { mean, median, mostFrequent };
