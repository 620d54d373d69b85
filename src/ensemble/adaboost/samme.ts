// SAMME (Zhu, Zou, Rosset and Hastie 2009): AdaBoost for K classes. A learner of weighted error e gets the
// weight ln((1 − e) / e) + ln(K − 1), and the rows that it got wrong gain on the others by the exponential of that.
import type { ClassificationData } from '../../core/classifier.js';
import { nameOf, type Member } from '../../core/member.js';
import { memberSeed } from '../../core/random.js';
import { InputError } from '../../runtime/errors.js';
import { progress, type Work } from '../../runtime/work.js';
import { withWorkspace } from '../../runtime/workspace.js';
import { MemberFitter } from '../member-fitter.js';
import {
  firstWeights,
  gatherRounds,
  renormalize,
  type AdaBoostOptions,
  type Round,
  type Rounds,
} from './rounds.js';

/** An error this close to chance differs from it only by rounding. */
const ROUNDING = 1e-12;

export function boostClassifier(
  pattern: Member,
  data: ClassificationData,
  options: AdaBoostOptions,
): Work<Rounds> {
  return withWorkspace(function* (ws) {
    const { codes, classes } = data;
    const fitter = yield* MemberFitter.prepare(ws, pattern, data, 'all');
    const weights = firstWeights(codes.length, data.weights);
    const predicted = new Int32Array(codes.length);
    const rounds: Round[] = [];
    while (rounds.length < options.nEstimators) {
      const member = yield* fitter.fitWeighted(
        memberSeed(options.randomState, rounds.length),
        weights,
        predicted,
      );
      const [right, wrong] = weighAnswers(weights, predicted, codes);
      const error = wrong / (right + wrong);
      if (error >= 1 - 1 / classes.length - ROUNDING) {
        if (rounds.length > 0) break;
        throw new InputError(
          `The first ${nameOf(pattern)} is no better than chance: its error is ${error.toPrecision(3)} on ${classes.length} classes. ` +
            'Boost a stronger estimator, such as a deeper tree.',
        );
      }
      const weight =
        error === 0
          ? 1
          : options.learningRate * (Math.log(right) - Math.log(wrong) + Math.log(classes.length - 1));
      rounds.push({ member, weight, error });
      yield progress(rounds.length, options.nEstimators, error);
      if (error === 0) break;
      // Lowering the rows that are right cannot overflow, as raising the others could.
      const factor = Math.exp(-weight);
      lowerRight(weights, predicted, codes, factor);
      renormalize(weights, factor * right + wrong, data.weights);
    }
    return gatherRounds(rounds);
  });
}

// Half of the weight is on rows that are wrong, so these two loops use arithmetic where a branch would be mispredicted.

function weighAnswers(weights: Float64Array, predicted: Int32Array, codes: Int32Array): [number, number] {
  let right = 0;
  let wrong = 0;
  for (let i = 0; i < codes.length; i++) {
    const ifRight = weights[i] * +(predicted[i] === codes[i]);
    right += ifRight;
    wrong += weights[i] - ifRight;
  }
  return [right, wrong];
}

function lowerRight(weights: Float64Array, predicted: Int32Array, codes: Int32Array, factor: number): void {
  const factors = Float64Array.of(1, factor);
  for (let i = 0; i < codes.length; i++) weights[i] *= factors[+(predicted[i] === codes[i])];
}
