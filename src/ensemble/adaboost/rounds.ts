// What boosting a classifier and boosting a regressor share.
import type { StateRules } from '../../core/estimator.js';
import { lengthOf } from '../../core/lists.js';
import { fittedCopyOf, memberWith, nameOf, type Member } from '../../core/member.js';
import { option, type OptionSpec } from '../../core/options.js';
import { randomState } from '../../core/random.js';
import { floats, integer, listOf, orNull, positive, rule } from '../../core/rules.js';
import { InputError } from '../../runtime/errors.js';
import { toShares } from '../../tree/grow.js';

export interface AdaBoostOptions {
  /** The weak learner: one of ours, or your own. Default: null, a tree of depth 1, or of depth 3 for regression. */
  estimator: Member | null;
  /** The most rounds. Default: 50. */
  nEstimators: number;
  /** Scales each learner's weight. Default: 1. */
  learningRate: number;
  /** Seeds each learner that has a `randomState`. Default: 0. */
  randomState: number;
}

/** An entry of each for every round that was kept. */
export interface Rounds {
  estimators: Member[];
  weights: Float64Array;
  errors: Float64Array;
}

export interface Round {
  member: Member;
  weight: number;
  error: number;
}

/** Far above any use, and low enough that the learners' weights have a sum. */
const MOST_RATE = 1e6;

export function adaBoostOptions(): OptionSpec<AdaBoostOptions> {
  const rate = rule<number>(
    `a number above 0, up to ${MOST_RATE}`,
    (value) => positive().accepts(value) && value <= MOST_RATE,
  );
  return {
    estimator: option(orNull(memberWith('predict')), null),
    nEstimators: option(integer(1, 100_000), 50),
    learningRate: option(rate, 1),
    randomState: randomState(),
  };
}

/** The rows' weights in the first round. */
export function firstWeights(rows: number, given: Float64Array | null): Float64Array {
  return given ? toShares(given.slice()) : new Float64Array(rows).fill(1 / rows);
}

/** Makes the weights add up to 1, and keeps any that was given from vanishing, so that its row can return. */
export function renormalize(weights: Float64Array, total: number, given: Float64Array | null): void {
  for (let i = 0; i < weights.length; i++) {
    const share = weights[i] / total;
    weights[i] = share < Number.EPSILON && given?.[i] !== 0 ? Number.EPSILON : share;
  }
}

export function gatherRounds(rounds: Round[]): Rounds {
  return {
    estimators: rounds.map(({ member }) => member),
    weights: Float64Array.from(rounds, ({ weight }) => Math.max(weight, Number.MIN_VALUE)),
    errors: Float64Array.from(rounds, ({ error }) => error),
  };
}

export function roundRules(state: Rounds, pattern: Member): StateRules<Rounds> {
  const members = listOf(fittedCopyOf(pattern));
  const count = lengthOf(state.estimators);
  return {
    estimators: rule(members.expects, (value) => count > 0 && members.accepts(value)),
    weights: floats(count, (weight) => weight > 0 && weight < 1e100),
    errors: floats(count, (error) => error >= 0 && error <= 1),
  };
}

/** The learners' own importances, averaged by their weights. */
export function weighImportances({ estimators, weights }: Rounds, cols: number): Float64Array {
  const sums = new Float64Array(cols);
  estimators.forEach((member, t) => {
    const { featureImportances } = member as { featureImportances?: ArrayLike<number> };
    if (featureImportances?.length !== cols)
      throw new InputError(
        `${nameOf(member)} has no featureImportances, so neither has the ensemble. Boost trees to get them.`,
      );
    for (let j = 0; j < cols; j++) sums[j] += weights[t] * featureImportances[j];
  });
  return toShares(sums);
}
