import type { Label } from '../core/labels.js';
import { option } from '../core/options.js';
import { boolean } from '../core/rules.js';
import { labelsOption, metricOptions, positivePlace, posLabelOption, type Labels } from './labelled.js';
import { rank, totalOf, type Ranking } from './ranking.js';
import { readScored, type ScoredOptions, type Scores } from './scored.js';

export interface CurveOptions extends ScoredOptions {
  /** The positive class; all others are negative. Default: the second of two, sorted. */
  posLabel: Label | null;
  /** Whether to leave out points that do not change the drawn curve. Default: true for ROC, false otherwise. */
  dropIntermediate: boolean;
}

/** Says whether an inner point of a curve is needed to draw it. */
type IsCorner = (ranking: Ranking, k: number) => boolean;

function points(
  call: string,
  yTrue: Labels,
  yScore: Scores,
  options: Partial<CurveOptions>,
  drops: boolean,
  isCorner: IsCorner,
): Ranking {
  const settings = metricOptions<CurveOptions>(call, options, {
    posLabel: posLabelOption(),
    labels: labelsOption(),
    dropIntermediate: option(boolean(), drops),
  });
  const scored = readScored(yTrue, 'yScore', yScore, settings);
  const ranking = rank(scored, positivePlace(call, scored.classes, settings.posLabel));
  if (!settings.dropIntermediate) return ranking;
  const { thresholds, positives, negatives } = ranking;
  const kept = new Int32Array(thresholds.length);
  let count = 0;
  for (let k = 0; k < kept.length; k++) {
    kept[count] = k;
    count += Number(k === 0 || k === kept.length - 1 || isCorner(ranking, k));
  }
  const pick = (values: Float64Array): Float64Array => {
    const picked = new Float64Array(count);
    for (let i = 0; i < picked.length; i++) picked[i] = values[kept[i]];
    return picked;
  };
  return { thresholds: pick(thresholds), positives: pick(positives), negatives: pick(negatives) };
}

/** `first`, and then each of `rest` divided by `total`. */
function startingWith(first: number, rest: Float64Array, total = 1): Float64Array {
  const values = new Float64Array(rest.length + 1);
  values[0] = first;
  for (let k = 0; k < rest.length; k++) values[k + 1] = rest[k] / total;
  return values;
}

export interface RocCurve {
  /** The share of the negative rows, and of the positive ones, that score at least each threshold. */
  fpr: Float64Array;
  tpr: Float64Array;
  /** Falling, from Infinity. */
  thresholds: Float64Array;
}

/** The receiver operating characteristic: true against false positives, as the threshold falls. */
export function rocCurve(yTrue: Labels, yScore: Scores, options: Partial<CurveOptions> = {}): RocCurve {
  const bends = (running: Float64Array, k: number): boolean =>
    running[k + 1] - running[k] !== running[k] - running[k - 1];
  const isCorner: IsCorner = ({ positives, negatives }, k) => bends(positives, k) || bends(negatives, k);
  const { thresholds, positives, negatives } = points('rocCurve', yTrue, yScore, options, true, isCorner);
  return {
    fpr: startingWith(0, negatives, totalOf('rocCurve', 'negative', negatives)),
    tpr: startingWith(0, positives, totalOf('rocCurve', 'positive', positives)),
    thresholds: startingWith(Infinity, thresholds),
  };
}

export interface PrecisionRecallCurve {
  /** At each threshold, and last a precision of 1 at a recall of 0, which has none. */
  precision: Float64Array;
  recall: Float64Array;
  /** Rising. */
  thresholds: Float64Array;
}

/** Precision and recall when the rows that score at least each threshold are called positive. */
export function precisionRecallCurve(
  yTrue: Labels,
  yScore: Scores,
  options: Partial<CurveOptions> = {},
): PrecisionRecallCurve {
  const call = 'precisionRecallCurve';
  const isCorner: IsCorner = ({ positives }, k) => positives[k + 1] !== positives[k - 1];
  const { thresholds, positives, negatives } = points(call, yTrue, yScore, options, false, isCorner);
  const total = totalOf(call, 'positive', positives);
  const precision = positives.map((weight, k) => weight / (weight + negatives[k]));
  return {
    precision: startingWith(1, precision).reverse(),
    recall: startingWith(0, positives, total).reverse(),
    thresholds: thresholds.reverse(),
  };
}
