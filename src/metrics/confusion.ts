import { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import { boolean, oneOf } from '../core/rules.js';
import type { ScoreOptions } from '../core/scores.js';
import { CapacityError, InputError } from '../runtime/errors.js';
import { compare, labelsOption, listed, metricOptions, readLabelPairs, type Labels } from './labelled.js';

export interface AccuracyOptions extends ScoreOptions {
  /** False gives the number of rows that are right, or their weight. Default: true. */
  normalize: boolean;
}

/** The share of rows whose label is predicted correctly. */
export function accuracyScore(yTrue: Labels, yPred: Labels, options: Partial<AccuracyOptions> = {}): number {
  const { normalize, sampleWeight } = metricOptions<AccuracyOptions>('accuracyScore', options, {
    normalize: option(boolean(), true),
  });
  const { actual, predicted, weights } = readLabelPairs(yTrue, yPred, null, sampleWeight);
  let [right, total] = [0, 0];
  for (let i = 0; i < actual.length; i++) {
    const weight = weights ? weights[i] : 1;
    if (actual[i] === predicted[i]) right += weight;
    total += weight;
  }
  return normalize ? right / total : right;
}

export interface ConfusionMatrixOptions extends ScoreOptions {
  /** The classes to show, in this order. Default: all that occur, sorted. */
  labels: Labels | null;
  /** Makes each row (`'true'`), each column (`'pred'`) or the whole (`'all'`) add up to 1. Default: null. */
  normalize: 'true' | 'pred' | 'all' | null;
}

const MOST_CLASSES = 2 ** 14;

/**
 * Entry (i, j) counts the rows of class i that are predicted as class j.
 *
 * @example
 * confusionMatrix(['a', 'a', 'b'], ['a', 'b', 'b']); // 1 1; 0 1
 */
export function confusionMatrix(
  yTrue: Labels,
  yPred: Labels,
  options: Partial<ConfusionMatrixOptions> = {},
): Matrix {
  const { labels, normalize, sampleWeight } = metricOptions<ConfusionMatrixOptions>(
    'confusionMatrix',
    options,
    {
      labels: labelsOption(),
      normalize: option(oneOf('true', 'pred', 'all', null), null),
    },
  );
  const { classes, shown, actual, predicted, weights } = compare(yTrue, yPred, labels, sampleWeight);
  if (shown > MOST_CLASSES)
    throw new CapacityError(
      `confusionMatrix takes ${MOST_CLASSES} classes at most, and got ${shown}. Choose some with labels.`,
    );
  if (!actual.some((code) => code < shown))
    throw new InputError(`None of labels is in yTrue. Choose among ${listed(classes.slice(shown))}.`);
  const counts = new Matrix(shown, shown);
  const { data } = counts;
  for (let i = 0; i < actual.length; i++)
    if (actual[i] < shown && predicted[i] < shown)
      data[actual[i] * shown + predicted[i]] += weights ? weights[i] : 1;
  if (normalize === null) return counts;

  const groupOf = (at: number): number =>
    normalize === 'all' ? 0 : normalize === 'pred' ? at % shown : Math.floor(at / shown);
  const totals = new Float64Array(shown);
  data.forEach((count, at) => (totals[groupOf(at)] += count));
  data.forEach((count, at) => (data[at] = count > 0 ? count / totals[groupOf(at)] : 0));
  return counts;
}
