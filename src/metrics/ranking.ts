// What passes each threshold as it falls through the scores: the counts under every curve and area.
import { InputError } from '../runtime/errors.js';
import type { Scored } from './scored.js';
import { sortFloats } from './sort-floats.js';

export interface Ranking {
  /** The distinct scores, falling. */
  thresholds: Float64Array;
  /** The weight of the positive rows, and of the negative ones, that score at least each threshold. */
  positives: Float64Array;
  negatives: Float64Array;
}

/** The scores of one side, rising, and the weight at each; null where all are 1. */
interface Side {
  values: Float64Array;
  weights: Float64Array | null;
}

/** The last place that holds `value`. */
function placeAmong(rising: Float64Array, value: number): number {
  let place = 0;
  for (let span = rising.length; span > 1;) {
    const half = span >>> 1;
    place += half * Number(rising[place + half] <= value);
    span -= half;
  }
  return place;
}

/** Sorting the bare scores, and then looking up where each weight goes, spares a sort by callback. */
function sortedSide({ scores, weights }: Scored, column: number, rows: Int32Array): Side {
  const { cols, data } = scores;
  const values = new Float64Array(rows.length);
  for (let k = 0; k < rows.length; k++) values[k] = data[rows[k] * cols + column];
  sortFloats(values);
  if (!weights) return { values, weights };
  const placed = new Float64Array(rows.length);
  for (const row of rows) placed[placeAmong(values, data[row * cols + column])] += weights[row];
  return { values, weights: placed };
}

function merge(positive: Side, negative: Side): Ranking {
  const [ups, downs] = [positive.values, negative.values];
  const [thresholds, positives, negatives] = [0, 1, 2].map(() => new Float64Array(ups.length + downs.length));
  let count = 0;
  for (let i = ups.length - 1, j = downs.length - 1, hits = 0, alarms = 0; i >= 0 || j >= 0; count++) {
    const threshold = j < 0 || (i >= 0 && ups[i] > downs[j]) ? ups[i] : downs[j];
    for (; i >= 0 && ups[i] === threshold; i--) hits += positive.weights ? positive.weights[i] : 1;
    for (; j >= 0 && downs[j] === threshold; j--) alarms += negative.weights ? negative.weights[j] : 1;
    thresholds[count] = threshold;
    positives[count] = hits;
    negatives[count] = alarms;
  }
  return {
    thresholds: thresholds.slice(0, count),
    positives: positives.subarray(0, count),
    negatives: negatives.subarray(0, count),
  };
}

/** The rows that have weight and are of class `code`, or those that are not. */
export function rowsOf({ codes, weights }: Scored, code: number, inClass: boolean): Int32Array {
  const rows = new Int32Array(codes.length);
  let count = 0;
  for (let i = 0; i < codes.length; i++) {
    rows[count] = i;
    if (!weights || weights[i] > 0) count += Number(codes[i] === code) ^ Number(!inClass);
  }
  return rows.subarray(0, count);
}

/** Ranks by the scores of class `positive`: by default its rows against all the others. */
export function rank(
  scored: Scored,
  positive: number,
  own = rowsOf(scored, positive, true),
  rivals = rowsOf(scored, positive, false),
): Ranking {
  const column = scored.scores.cols > 1 ? positive : 0;
  return merge(sortedSide(scored, column, own), sortedSide(scored, column, rivals));
}

/** The last of some running totals, which a rate is about to be divided by. */
export function totalOf(call: string, side: 'positive' | 'negative', running: Float64Array): number {
  const total = running.at(-1) ?? 0;
  if (total > 0) return total;
  throw new InputError(
    `${call} is undefined, since yTrue has no ${side} row with any weight. Score rows of every class; a stratified split keeps them.`,
  );
}
