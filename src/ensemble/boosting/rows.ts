// Which rows train, which are held out, and which the bins are found from.
import type { Random } from '../../core/random.js';

/** The order that a fit keeps rows in: those that train, then those held out. */
export interface Arrangement {
  /** Where each row of X goes. */
  places: Int32Array;
  training: number;
}

/**
 * Holds out a share of the rows of each stratum, by selection sampling (Knuth, algorithm S). A stratum always
 * keeps a row to train on, and a row without weight, which could say nothing about the loss, is never held out.
 */
export function holdOut(
  rows: number,
  strata: Int32Array | null,
  weights: Float64Array | null,
  share: number,
  random: Random,
): Arrangement {
  const unseen: number[] = [];
  for (let i = 0; i < rows; i++) {
    const stratum = strata ? strata[i] : 0;
    while (unseen.length <= stratum) unseen.push(0);
    if (weights?.[i] !== 0) unseen[stratum]++;
  }
  let [seen, held] = [0, 0];
  const wanted = unseen.map((count) => {
    seen += count;
    const taken = Math.max(0, Math.min(count - 1, Math.round(share * seen) - held));
    held += taken;
    return taken;
  });
  const places = new Int32Array(rows);
  const training = rows - held;
  for (let i = 0, nextTraining = 0, nextHeld = training; i < rows; i++) {
    const stratum = strata ? strata[i] : 0;
    const isHeld =
      wanted[stratum] > 0 && weights?.[i] !== 0 && random.below(unseen[stratum]--) < wanted[stratum];
    if (isHeld) wanted[stratum]--;
    places[i] = isHeld ? nextHeld++ : nextTraining++;
  }
  return { places, training };
}

/** The numbers below `end` that are eligible, in order; or `most` of them at random, where there are more. */
export function drawSome(
  end: number,
  isEligible: (row: number) => boolean,
  most: number,
  random: Random,
): Int32Array {
  let unseen = 0;
  for (let i = 0; i < end; i++) if (isEligible(i)) unseen++;
  const chosen = new Int32Array(Math.min(unseen, most));
  for (let i = 0, count = 0; count < chosen.length; i++) {
    if (!isEligible(i)) continue;
    const wanted = chosen.length - count;
    if (wanted === unseen || random.below(unseen) < wanted) chosen[count++] = i;
    unseen--;
  }
  return chosen;
}

export function arranged<Values extends Float64Array | Int32Array>(
  values: Values,
  { places, training }: Arrangement,
): Values {
  if (training === places.length) return values;
  const moved = values.slice() as Values;
  for (let i = 0; i < places.length; i++) moved[places[i]] = values[i];
  return moved;
}
