// How SAMME predicts: by the weighted votes of its learners.
import { NodeKind } from '../../../assembly/tree/predict.js';
import type { FittedClassifier } from '../../core/classifier.js';
import { Matrix } from '../../core/matrix.js';
import { tableOf, type Table } from '../../core/member-input.js';
import type { Rows } from '../../core/rows.js';
import type { Work } from '../../runtime/work.js';
import { classOfLeaf } from '../../tree/fitted.js';
import type { Trees } from '../../tree/nodes.js';
import { sumTrees } from '../../tree/predict.js';
import { codesFrom } from '../answers.js';
import { joinMembers } from '../member-fitter.js';
import type { Rounds } from './rounds.js';

type State = Rounds & FittedClassifier;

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

/** For each row and class, the weight of the learners that predict it. */
export function* countVotes(X: Rows, state: State): Work<Matrix> {
  const { estimators, weights, classes } = state;
  const trees = joinMembers(state, estimators, (tree, t) => asVoter(tree, weights[t]));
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
