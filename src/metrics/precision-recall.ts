import type { Label } from '../core/labels.js';
import { option } from '../core/options.js';
import { oneOf } from '../core/rules.js';
import type { ScoreOptions } from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import {
  compare,
  labelsOption,
  listed,
  metricOptions,
  positivePlace,
  posLabelOption,
  type Labels,
} from './labelled.js';
import {
  countClasses,
  meanRate,
  noCounts,
  pooled,
  rateOf,
  warnIfUndefined,
  zeroDivisionOption,
  type Counts,
  type Rate,
  type ZeroDivision,
} from './rates.js';

export type Average = 'binary' | 'micro' | 'macro' | 'weighted' | null;

export interface RateOptions<Chosen extends Average = Average> extends ScoreOptions {
  /**
   * `'binary'` (the default) scores the positive class of two; `'micro'` pools all rows; `'macro'` is the mean over
   * the classes, and `'weighted'` weighs that by their rows; `null` gives a score for each class.
   */
  average: Chosen;
  /** The positive class, for `'binary'`. Default: the second of the two, sorted. */
  posLabel: Label | null;
  /** The classes to score, in this order. Default: all that occur, sorted. */
  labels: Labels | null;
  /** The value of 0 / 0: 0, 1 or NaN. The default, `'warn'`, is 0 with a warning. */
  zeroDivision: ZeroDivision;
}

/** One score, or one for each class. */
export type Averaged<Chosen> = Chosen extends null ? Float64Array : number;

function positiveCounts(call: string, counts: Counts[], posLabel: Label | null): Counts {
  const classes = counts.map(({ label }) => label);
  if (classes.length > 2) {
    throw new InputError(
      `${call} scores one of two classes by default, but there are ${classes.length} (${listed(classes)}). Set average to 'macro', 'weighted', 'micro' or null.`,
    );
  }
  const place = positivePlace(call, classes, posLabel);
  return place >= 0 ? counts[place] : noCounts(posLabel ?? (classes[0] === false ? true : 1));
}

function score(
  call: string,
  rate: Rate,
  yTrue: Labels,
  yPred: Labels,
  options: Partial<RateOptions>,
): number | Float64Array {
  const { average, posLabel, labels, zeroDivision, sampleWeight } = metricOptions<RateOptions>(
    call,
    options,
    {
      average: option(oneOf('binary', 'micro', 'macro', 'weighted', null), 'binary'),
      posLabel: posLabelOption(),
      labels: labelsOption(),
      zeroDivision: zeroDivisionOption(),
    },
  );
  if (posLabel !== null && average !== 'binary')
    throw new InputError(
      `${call}: posLabel needs average: 'binary'. To score one class of many, pass labels: [posLabel].`,
    );
  const comparison = compare(yTrue, yPred, labels, sampleWeight);
  const all = countClasses(comparison);
  let counts = average === 'binary' ? [positiveCounts(call, all, posLabel)] : all.slice(0, comparison.shown);
  if (average === 'micro') counts = [pooled(counts)];
  warnIfUndefined([rate], counts, zeroDivision);
  return average === null
    ? Float64Array.from(counts, (each) => rateOf(rate, each, zeroDivision))
    : meanRate(rate, counts, average === 'weighted', zeroDivision);
}

/** Of the rows predicted as a class, the share that belong to it. */
export function precisionScore<Chosen extends Average = 'binary'>(
  yTrue: Labels,
  yPred: Labels,
  options: Partial<RateOptions<Chosen>> = {},
): Averaged<Chosen> {
  return score('precisionScore', 'precision', yTrue, yPred, options) as Averaged<Chosen>;
}

/** Of the rows that belong to a class, the share predicted as it. */
export function recallScore<Chosen extends Average = 'binary'>(
  yTrue: Labels,
  yPred: Labels,
  options: Partial<RateOptions<Chosen>> = {},
): Averaged<Chosen> {
  return score('recallScore', 'recall', yTrue, yPred, options) as Averaged<Chosen>;
}

/**
 * The harmonic mean of precision and recall.
 *
 * @example
 * f1Score(['ham', 'spam', 'spam'], ['spam', 'spam', 'ham']); // 0.5, for 'spam'
 */
export function f1Score<Chosen extends Average = 'binary'>(
  yTrue: Labels,
  yPred: Labels,
  options: Partial<RateOptions<Chosen>> = {},
): Averaged<Chosen> {
  return score('f1Score', 'f1Score', yTrue, yPred, options) as Averaged<Chosen>;
}
