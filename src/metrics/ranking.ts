// What passes each threshold as it falls through the scores: the counts under every curve and area.
import { InputError } from '../runtime/errors.js';
import type { Scored } from './scored.js';

export interface Ranking {
  /** The distinct scores, falling. */
  thresholds: Float64Array;
  /** The weight of the positive rows, and of the negative ones, that score at least each threshold. */
  positives: Float64Array;
  negatives: Float64Array;
}

function distinctFalling(values: Float64Array): Float64Array {
  values.sort().reverse();
  let count = 0;
  for (let i = 0; i < values.length; i++)
    if (i === 0 || values[i] !== values[count - 1]) values[count++] = values[i];
  return values.slice(0, count);
}

function placeAmong(falling: Float64Array, value: number): number {
  let place = 0;
  for (let span = falling.length; span > 1;) {
    const half = span >>> 1;
    place += half * Number(falling[place + half] >= value);
    span -= half;
  }
  return place;
}

/**
 * Ranks the rows of class `positive` against the others, or against those of class `rival`. Rows without weight
 * are left out. Sorting the bare scores and then looking each up is several times faster than sorting by a callback.
 */
export function rank({ codes, scores, weights }: Scored, positive: number, rival?: number): Ranking {
  const { cols, data } = scores;
  const column = cols > 1 ? positive : 0;
  const rows = new Int32Array(codes.length);
  const values = new Float64Array(codes.length);
  let count = 0;
  for (let i = 0; i < codes.length; i++) {
    if (weights?.[i] === 0 || (rival !== undefined && codes[i] !== positive && codes[i] !== rival)) continue;
    rows[count] = i;
    values[count++] = data[i * cols + column];
  }
  const thresholds = distinctFalling(values.slice(0, count));
  const positives = new Float64Array(thresholds.length);
  const negatives = new Float64Array(thresholds.length);
  for (let k = 0; k < count; k++) {
    const side = codes[rows[k]] === positive ? positives : negatives;
    side[placeAmong(thresholds, values[k])] += weights ? weights[rows[k]] : 1;
  }
  for (let k = 1; k < thresholds.length; k++) {
    positives[k] += positives[k - 1];
    negatives[k] += negatives[k - 1];
  }
  return { thresholds, positives, negatives };
}

/** The last of some running totals, which a rate is about to be divided by. */
export function totalOf(call: string, side: 'positive' | 'negative', running: Float64Array): number {
  const total = running.at(-1) ?? 0;
  if (total > 0) return total;
  throw new InputError(
    `${call} is undefined, since yTrue has no ${side} row with any weight. Score rows of every class; a stratified split keeps them.`,
  );
}
