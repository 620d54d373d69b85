import {
  determination,
  meanOver,
  readScoredPairs,
  rootMeanSquare,
  type ScoredPairs,
  type ScoreOptions,
} from '../core/scores.js';

type Values = ArrayLike<number>;

function pairs(call: string, yTrue: Values, yPred: Values, options: ScoreOptions): ScoredPairs {
  return readScoredPairs(call, ['yTrue', yTrue], ['yPred', yPred], options);
}

/** The mean of (yTrue − yPred)². */
export function meanSquaredError(yTrue: Values, yPred: Values, options: ScoreOptions = {}): number {
  const { actual, predicted, weights } = pairs('meanSquaredError', yTrue, yPred, options);
  return meanOver(actual.length, weights, (i) => (actual[i] - predicted[i]) ** 2);
}

/** The square root of the mean squared error, in the units of y. */
export function rootMeanSquaredError(yTrue: Values, yPred: Values, options: ScoreOptions = {}): number {
  const { actual, predicted, weights } = pairs('rootMeanSquaredError', yTrue, yPred, options);
  return rootMeanSquare(actual.length, weights, (i) => actual[i] - predicted[i]);
}

/** The mean of |yTrue − yPred|. */
export function meanAbsoluteError(yTrue: Values, yPred: Values, options: ScoreOptions = {}): number {
  const { actual, predicted, weights } = pairs('meanAbsoluteError', yTrue, yPred, options);
  return meanOver(actual.length, weights, (i) => Math.abs(actual[i] - predicted[i]));
}

/**
 * R², the share of the variance of yTrue that yPred explains: 1 is perfect, 0 is no better than the mean, and
 * worse is negative. For a constant yTrue it is 1 when the prediction is exact and 0 otherwise.
 *
 * @example
 * r2Score([1, 2, 3], [1, 2, 4]); // 0.5
 */
export function r2Score(yTrue: Values, yPred: Values, options: ScoreOptions = {}): number {
  return determination(pairs('r2Score', yTrue, yPred, options));
}
