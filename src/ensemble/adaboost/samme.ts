// SAMME (Zhu, Zou, Rosset and Hastie 2009): AdaBoost for K classes. A learner of weighted error e gets the
// weight ln((1 − e) / e) + ln(K − 1), and the rows that it got wrong gain on the others by the exponential of that.
import { NodeKind } from '../../../assembly/tree/predict.js';
import type { ClassificationData, FittedClassifier } from '../../core/classifier.js';
import { Matrix } from '../../core/matrix.js';
import { tableOf, type Table } from '../../core/member-input.js';
import { nameOf, type Member } from '../../core/member.js';
import { memberSeed } from '../../core/random.js';
import type { Rows } from '../../core/rows.js';
import { InputError } from '../../runtime/errors.js';
import { progress, type Work } from '../../runtime/work.js';
import { withWorkspace } from '../../runtime/workspace.js';
import { classOfLeaf } from '../../tree/fitted.js';
import type { Trees } from '../../tree/nodes.js';
import { sumTrees } from '../../tree/predict.js';
import { codesFrom } from '../answers.js';
import { joinMembers, MemberFitter } from '../member-fitter.js';
import {
  firstWeights,
  gatherRounds,
  renormalize,
  type AdaBoostOptions,
  type Round,
  type Rounds,
} from './rounds.js';

type State = Rounds & FittedClassifier;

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

/** The same tree, with each leaf giving `weight` to its most probable class. */
function asVoter(tree: Trees, weight: number): Trees {
  const { kinds, features, values } = tree;
  const voter = {
    ...tree,
    kinds: kinds.slice(),
    features: features.slice(),
    values: values.slice(),
    extras: new Float64Array(0),
  };
  tree.children.forEach((left, node) => {
    if (left !== 0) return;
    voter.kinds[node] = NodeKind.leaf;
    voter.features[node] = classOfLeaf(tree, node);
    voter.values[node] = weight;
  });
  return voter;
}

const voters = new WeakMap<State, Trees | null>();

/** For each row and class, the weight of the learners that predict it. */
export function* countVotes(X: Rows, state: State): Work<Matrix> {
  const { estimators, weights, classes } = state;
  if (!voters.has(state))
    voters.set(
      state,
      joinMembers(estimators, X.cols, classes.length, (tree, t) => asVoter(tree, weights[t])),
    );
  const trees = voters.get(state);
  if (trees) return yield* sumTrees(trees, X);
  const table = yield* tableOf(X);
  const votes = new Matrix(X.rows, classes.length);
  for (let round = 0; round < estimators.length; round++) yield* addVotes(votes, table, state, round);
  return votes;
}

export function* addVotes(
  votes: Matrix,
  table: Table,
  { estimators, weights, classes }: State,
  round: number,
): Work {
  const codes = yield* codesFrom(estimators[round], table, classes);
  for (let i = 0; i < codes.length; i++) votes.data[i * votes.cols + codes[i]] += weights[round];
  yield;
}
