// The arithmetic that `score` shares with the regression metrics.
import { peekFiniteFloats, readWeights } from './floats.js';
import { sumOf } from './lists.js';
import { checkOptions } from './options.js';
import { readColumn } from './rows.js';
import { anything } from './rules.js';

export interface ScoreOptions {
  /** How much each row counts. */
  sampleWeight?: ArrayLike<number> | null;
}

export interface ScoredPairs {
  actual: Float64Array;
  predicted: Float64Array;
  weights: Float64Array | null;
}

type Named = [name: string, values: unknown];

export function readScoreWeights(
  call: string,
  options: ScoreOptions,
  match: { owner: string; rows: number },
): Float64Array | null {
  const { sampleWeight } = checkOptions<ScoreOptions>(call, options, {
    sampleWeight: { rule: anything() },
  });
  return readWeights(sampleWeight, match);
}

export function readScoredPairs(
  call: string,
  actual: Named,
  predicted: Named,
  options: ScoreOptions,
): ScoredPairs {
  const predictions = peekFiniteFloats(readColumn(...predicted));
  const match = { owner: predicted[0], rows: predictions.length };
  return {
    actual: peekFiniteFloats(readColumn(...actual, match)),
    predicted: predictions,
    weights: readScoreWeights(call, options, match),
  };
}

/** The weighted mean of `term(i)` over `count` rows. A row without weight is not looked at. */
export function meanOver(count: number, weights: Float64Array | null, term: (row: number) => number): number {
  let total = weights ? 0 : count;
  for (let i = 0; weights && i < count; i++) total += weights[i];
  // A power of two rounds nothing, and keeps the sum within the range of its terms.
  const unit = 2 ** Math.min(1000, -Math.ceil(Math.log2(total)));
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const weight = weights ? unit * weights[i] : unit;
    if (weight > 0) sum += weight * term(i);
  }
  return sum / (unit * total);
}

/** The root mean square of `term(i)`, also where the squares themselves would overflow or vanish. */
export function rootMeanSquare(
  count: number,
  weights: Float64Array | null,
  term: (row: number) => number,
): number {
  const plain = meanOver(count, weights, (i) => term(i) ** 2);
  if (plain > 1e-280 && plain < Infinity) return Math.sqrt(plain);
  const factor = plain < 1 ? 2 ** 600 : 2 ** -600;
  return Math.sqrt(meanOver(count, weights, (i) => (factor * term(i)) ** 2)) / factor;
}

/** R². Where the actual values are constant, it is 1 for a perfect prediction and 0 otherwise. */
export function determination({ actual, predicted, weights }: ScoredPairs): number {
  const count = actual.length;
  if (!weights) {
    // A spread that is neither extreme nor dwarfed by the mean needs none of the care below, which takes five times as long.
    const mean = sumOf(actual) / count;
    let spread = 0;
    let error = 0;
    for (let i = 0; i < count; i++) {
      spread += (actual[i] - mean) ** 2;
      error += (actual[i] - predicted[i]) ** 2;
    }
    if (spread > 1e-280 + 1e-6 * count * mean ** 2 && spread + error < Infinity) return 1 - error / spread;
  }
  // Measured from one of the values, a constant has a spread of exactly 0. Quarters cannot overflow.
  const origin = actual[weights?.findIndex((weight) => weight > 0) ?? 0] / 4;
  const offset = meanOver(count, weights, (i) => actual[i] / 4 - origin);
  const spread = rootMeanSquare(count, weights, (i) => actual[i] / 4 - origin - offset);
  const error = rootMeanSquare(count, weights, (i) => actual[i] / 4 - predicted[i] / 4);
  return spread === 0 ? Number(error === 0) : 1 - (error / spread) ** 2;
}
