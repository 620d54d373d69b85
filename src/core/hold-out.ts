// The rows that a fit sets aside to stop early by.
import type { Work } from '../runtime/work.js';
import { sumOf } from './lists.js';
import type { Random } from './random.js';

/** Rows handled between two chances to pause. */
export const PAUSE_ROWS = 2 ** 16;

/**
 * A share of the rows of each stratum, in order, by selection sampling (Knuth, algorithm S). A stratum always keeps a
 * row to train on, and a row without weight, which could say nothing about the loss, is never held out.
 */
export function* holdOut(
  rows: number,
  strata: Int32Array | null,
  weights: Float64Array | null,
  share: number,
  random: Random,
): Work<Int32Array> {
  const unseen = new Int32Array(strata ? strata.reduce((most, code) => Math.max(most, code)) + 1 : 1);
  for (let i = 0; i < rows; i++) if (weights?.[i] !== 0) unseen[strata ? strata[i] : 0]++;
  const wanted = heldOutCounts(unseen, share);
  const held = new Int32Array(sumOf(wanted));
  for (let i = 0, count = 0; count < held.length; i++) {
    if (i % PAUSE_ROWS === 0) yield;
    const stratum = strata ? strata[i] : 0;
    if (weights?.[i] === 0 || random.below(unseen[stratum]--) >= wanted[stratum]) continue;
    wanted[stratum]--;
    held[count++] = i;
  }
  return held;
}

/** What rounding gives one class too many is taken from the next. */
function heldOutCounts(sizes: Int32Array, fraction: number): Int32Array {
  let due = 0;
  return sizes.map((size) => {
    due += fraction * size;
    const held = Math.max(0, Math.min(size - 1, Math.ceil(due - 1e-9)));
    due -= held;
    return held;
  });
}
