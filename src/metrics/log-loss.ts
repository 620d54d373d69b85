import { placeIn } from '../core/entries.js';
import type { Matrix } from '../core/matrix.js';
import { meanOver } from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import { labelsOption, metricOptions, warn, type Labels } from './labelled.js';
import { readScored, requireColumnEach, type ScoredOptions, type Scores } from './scored.js';

/** Wide enough for probabilities that were held in 32 bits. */
const SUM_TOLERANCE = 1e-5;

function checkProbabilities({ rows, cols, data }: Matrix): void {
  let uneven = -1;
  for (let i = 0; i < rows; i++) {
    let sum = 0;
    for (let j = 0; j < cols; j++) {
      const value = data[i * cols + j];
      if (value < 0 || value > 1)
        throw new InputError(
          `${placeIn('yProba', i, j)} is ${value}, which is not a probability. Pass what predictProba returns.`,
        );
      sum += value;
    }
    if (uneven < 0 && cols > 1 && Math.abs(sum - 1) > SUM_TOLERANCE) uneven = i;
  }
  if (uneven >= 0)
    warn(
      'not-probabilities',
      `Row ${uneven} of yProba does not add up to 1. Pass logLoss what predictProba returns.`,
    );
}

/**
 * Cross-entropy: the mean of −ln(the probability given to the true class). Probabilities are kept 2⁻⁵² away from
 * 0 and 1, so that it is finite.
 *
 * @example
 * logLoss(['no', 'yes'], [0.5, 0.5]); // ln 2
 */
export function logLoss(yTrue: Labels, yProba: Scores, options: Partial<ScoredOptions> = {}): number {
  const settings = metricOptions<ScoredOptions>('logLoss', options, { labels: labelsOption() });
  const scored = readScored(yTrue, 'yProba', yProba, settings);
  const { classes, codes, scores, weights } = scored;
  if (classes.length < 2)
    throw new InputError(
      `yTrue has only one class, so logLoss cannot tell whose the probabilities are. Pass the model's classes as labels.`,
    );
  requireColumnEach('yProba', scored);
  checkProbabilities(scores);
  const { cols, data } = scores;
  return meanOver(codes.length, weights, (i) => {
    const given = cols > 1 ? data[i * cols + codes[i]] : codes[i] === 1 ? data[i] : 1 - data[i];
    return -Math.log(Math.min(Math.max(given, Number.EPSILON), 1 - Number.EPSILON));
  });
}
