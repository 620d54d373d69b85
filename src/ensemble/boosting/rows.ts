// Which rows train, which are held out, and which the bins are found from.
import type { Random } from '../../core/random.js';

/** The order that a fit keeps rows in: those that train, then those held out. */
export interface Arrangement {
  /** Where each row of X goes. */
  places: Int32Array;
  training: number;
}

/** `held` lists the rows held out, in order. */
export function arrange(rows: number, held: Int32Array): Arrangement {
  const places = new Int32Array(rows);
  const training = rows - held.length;
  for (let i = 0, passed = 0; i < rows; i++)
    places[i] = passed < held.length && held[passed] === i ? training + passed++ : i - passed;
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
