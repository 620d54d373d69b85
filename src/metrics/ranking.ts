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
function sortedSide({ codes, scores, weights }: Scored, column: number, isMember: Uint8Array): Side {
  const { cols, data } = scores;
  const counts = (i: number): boolean => isMember[codes[i]] === 1 && (!weights || weights[i] > 0);
  const all = new Float64Array(codes.length);
  let count = 0;
  for (let i = 0; i < codes.length; i++) if (counts(i)) all[count++] = data[i * cols + column];
  const values = all.subarray(0, count).sort();
  if (!weights) return { values, weights };
  const placed = new Float64Array(count);
  for (let i = 0; i < codes.length; i++)
    if (counts(i)) placed[placeAmong(values, data[i * cols + column])] += weights[i];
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

/** Ranks the rows of class `positive` against the others, or against those of class `rival`. Rows without weight are left out. */
export function rank(scored: Scored, positive: number, rival?: number): Ranking {
  const column = scored.scores.cols > 1 ? positive : 0;
  const sideOf = (isMember: (code: number) => boolean): Side =>
    sortedSide(
      scored,
      column,
      Uint8Array.from(scored.classes, (_, code) => Number(isMember(code))),
    );
  return merge(
    sideOf((code) => code === positive),
    sideOf((code) => code !== positive && code === (rival ?? code)),
  );
}

/** The last of some running totals, which a rate is about to be divided by. */
export function totalOf(call: string, side: 'positive' | 'negative', running: Float64Array): number {
  const total = running.at(-1) ?? 0;
  if (total > 0) return total;
  throw new InputError(
    `${call} is undefined, since yTrue has no ${side} row with any weight. Score rows of every class; a stratified split keeps them.`,
  );
}
