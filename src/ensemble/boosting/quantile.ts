/** Moves the entries of [from, to) that are at most `bound`, or else below it, to the front. Returns where they end. */
function moveLow(
  values: Float64Array,
  weights: Float64Array,
  from: number,
  to: number,
  bound: number,
  orEqual: boolean,
): number {
  let low = from;
  // Every entry is swapped, which costs less than a branch that cannot be predicted.
  for (let i = from; i < to; i++) {
    const value = values[i];
    const weight = weights[i];
    values[i] = values[low];
    weights[i] = weights[low];
    values[low] = value;
    weights[low] = weight;
    low += orEqual ? +(value <= bound) : +(value < bound);
  }
  return low;
}

function sumOf(weights: Float64Array, from: number, to: number): number {
  let sum = 0;
  for (let i = from; i < to; i++) sum += weights[i];
  return sum;
}

/**
 * The least value with at least `share` of the weight at or below it, averaged with the next where that share is
 * met exactly. Reorders both arrays, by quickselect. The weights are positive.
 */
export function weightedQuantile(values: Float64Array, weights: Float64Array, share: number): number {
  let wanted = share * sumOf(weights, 0, weights.length);
  for (let from = 0, to = values.length, seed = 1; ;) {
    seed = (seed * 48_271) % 2_147_483_647;
    const pivot = values[from + (seed % (to - from))];
    const low = moveLow(values, weights, from, to, pivot, false);
    if (low > from && sumOf(weights, from, low) >= wanted) {
      to = low;
      continue;
    }
    const high = moveLow(values, weights, low, to, pivot, true);
    wanted -= sumOf(weights, from, high);
    from = high;
    if (wanted > 0 && from < to) continue;
    if (wanted !== 0 || from === values.length) return pivot;
    return pivot / 2 + values.subarray(from).reduce((least, value) => Math.min(least, value)) / 2;
  }
}
