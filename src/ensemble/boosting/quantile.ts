/**
 * The least value with at least `share` of the weight at or below it, averaged with the next where that share is
 * met exactly. Reorders both arrays, by quickselect. The weights are positive.
 */
export function weightedQuantile(values: Float64Array, weights: Float64Array, share: number): number {
  let total = 0;
  for (let i = 0; i < weights.length; i++) total += weights[i];
  const target = share * total;
  let [from, to, before, next, seed] = [0, values.length, 0, Infinity, 1];
  const swap = (i: number, j: number): void => {
    const value = values[i];
    const weight = weights[i];
    values[i] = values[j];
    weights[i] = weights[j];
    values[j] = value;
    weights[j] = weight;
  };
  for (;;) {
    seed = (seed * 48_271) % 2_147_483_647;
    const pivot = values[from + (seed % (to - from))];
    let [low, high, below, equal, above] = [from, to, before, 0, next];
    for (let i = from; i < high;) {
      if (values[i] < pivot) {
        below += weights[i];
        swap(i++, low++);
      } else if (values[i] > pivot) {
        above = Math.min(above, values[i]);
        swap(i, --high);
      } else {
        equal += weights[i++];
      }
    }
    if (low > from && below >= target) [to, next] = [low, pivot];
    else if (high < to && below + equal < target) [from, before] = [high, below + equal];
    else return below + equal === target && above < Infinity ? pivot / 2 + above / 2 : pivot;
  }
}
