// AdaBoost.R2 (Drucker 1997). Each learner is fitted to a sample drawn by the rows' weights. With each row's loss
// L between 0 and 1 and their weighted mean e, it gets the weight ln((1 − e) / e), and a row's weight is
// multiplied by (e / (1 − e))^(1 − L). The prediction is the weighted median of the learners'.
import { toFiniteFloats } from '../../core/floats.js';
import { largestOf } from '../../core/lists.js';
import { nameOf, type Member } from '../../core/member.js';
import { memberSeed } from '../../core/random.js';
import type { RegressionData } from '../../core/regressor.js';
import { progress, warning, type Work } from '../../runtime/work.js';
import { withWorkspace } from '../../runtime/workspace.js';
import { Bootstrap } from '../../tree/bootstrap.js';
import { numbersFrom } from '../answers.js';
import { MemberFitter } from '../member-fitter.js';
import {
  firstWeights,
  gatherRounds,
  renormalize,
  type AdaBoostOptions,
  type Round,
  type Rounds,
} from './rounds.js';

export interface AdaBoostRegressorOptions extends AdaBoostOptions {
  /** Turns a row's error, as a share of the largest, into its loss. Default: `'linear'`. */
  loss: 'linear' | 'square' | 'exponential';
}

export function boostRegressor(
  pattern: Member,
  data: RegressionData,
  options: AdaBoostRegressorOptions,
): Work<Rounds> {
  return withWorkspace(function* (ws) {
    const { rows } = data.X;
    const fitter = yield* MemberFitter.prepare(ws, pattern, data, 'rows');
    const targets = toFiniteFloats(data.y);
    const weights = firstWeights(rows, data.weights);
    const rounds: Round[] = [];
    while (rounds.length < options.nEstimators) {
      const seed = memberSeed(options.randomState, rounds.length);
      const mark = ws.mark();
      const counts = new Bootstrap(ws, rows, rows, weights).counts(memberSeed(seed, 0));
      ws.releaseTo(mark);
      const { member } = yield* fitter.fitSample(seed, counts, true);
      if (!member) break;
      const losses = toLosses(
        yield* numbersFrom(member, yield* fitter.table()),
        targets,
        weights,
        options.loss,
      );
      let error = 0;
      for (let i = 0; i < rows; i++) error += weights[i] * losses[i];
      if (error >= 0.5 && rounds.length > 0) break;

      const isLast = error === 0 || error >= 0.5;
      const weight = isLast ? 1 : options.learningRate * (Math.log(1 - error) - Math.log(error));
      rounds.push({ member, weight, error: Math.min(error, 1) });
      yield progress(rounds.length, options.nEstimators, error);
      if (error >= 0.5) {
        const cure = `Boost a stronger estimator, or set loss: 'exponential'.`;
        yield warning(
          'too-weak-to-boost',
          `The first ${nameOf(pattern)} has a mean loss of 0.5 or more, so it is the whole model. ${cure}`,
        );
      }
      if (isLast) break;
      renormalize(weights, lowerByLoss(weights, losses, weight), data.weights);
    }
    return gatherRounds(rounds);
  });
}

/** Overwrites the predictions. A row without weight has no loss. */
function toLosses(
  predicted: Float64Array,
  targets: Float64Array,
  weights: Float64Array,
  loss: AdaBoostRegressorOptions['loss'],
): Float64Array {
  let largest = 0;
  for (let i = 0; i < predicted.length; i++) {
    // Halves, whose difference cannot overflow.
    predicted[i] = weights[i] > 0 ? Math.abs(predicted[i] / 2 - targets[i] / 2) : 0;
    largest = Math.max(largest, predicted[i]);
  }
  for (let i = 0; largest > 0 && i < predicted.length; i++) {
    const share = predicted[i] / largest;
    predicted[i] = loss === 'linear' ? share : loss === 'square' ? share * share : -Math.expm1(-share);
  }
  return predicted;
}

/** Returns the new total. The row of the largest loss keeps its weight, so that this cannot vanish. */
function lowerByLoss(weights: Float64Array, losses: Float64Array, rate: number): number {
  const largest = largestOf(losses);
  let total = 0;
  for (let i = 0; i < losses.length; i++) total += weights[i] *= Math.exp(rate * (losses[i] - largest));
  return total;
}
