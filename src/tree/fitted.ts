// What the two decision trees share once they are fitted.
import { NodeKind } from '../../assembly/tree/predict.js';
import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import { indexOfLargest } from '../core/lists.js';
import { floats, rule, type Rule } from '../core/rules.js';
import type { GrownTree } from './grow.js';
import { kindOf, treeCount, treesOf, type Trees } from './nodes.js';

export const TREE_TRAITS: Traits = { weights: true, missing: true };

export function importancesOf(cols: number): Rule<Float64Array> {
  return floats(cols, (share) => share >= 0 && share <= 1);
}

export function grownTreeRules(state: GrownTree & Fitted, outputs: number): StateRules<GrownTree> {
  const sound = treesOf(state.nFeaturesIn, outputs);
  const isOneTree = (value: unknown): boolean =>
    sound.accepts(value) &&
    treeCount(value) === 1 &&
    value.kinds.every((kind: NodeKind) => kind <= NodeKind.missingRight);
  return {
    trees: rule(`one of ${sound.expects}`, isOneTree),
    nodeWeights: rule('a positive weight for each node', (value) =>
      floats(state.trees.kinds.length, (weight) => weight > 0 && weight < Infinity).accepts(value),
    ),
    importances: importancesOf(state.nFeaturesIn),
  };
}

/** For each node of a single tree, the number of splits below it on the longest way to a leaf. */
export function heightsOf({ children }: Trees): Int32Array {
  const heights = new Int32Array(children.length);
  for (let node = children.length - 1; node >= 0; node--) {
    const left = children[node];
    if (left !== 0) heights[node] = 1 + Math.max(heights[left], heights[left + 1]);
  }
  return heights;
}

/** The place in `classes` of the most probable class in a leaf; a tie goes to the first. */
export function classOfLeaf(trees: Trees, leaf: number): number {
  const { outputs, features, values, extras } = trees;
  if (kindOf(trees, leaf) === NodeKind.leaf) return features[leaf];
  return indexOfLargest(extras.subarray(values[leaf], values[leaf] + outputs));
}

/** The weight of each class among the training rows in a leaf. */
export function classWeightsOf({ trees, nodeWeights }: GrownTree, leaf: number): number[] {
  const isPure = kindOf(trees, leaf) === NodeKind.leaf;
  return Array.from({ length: trees.outputs }, (_, code) => {
    const share = isPure ? Number(code === trees.features[leaf]) : trees.extras[trees.values[leaf] + code];
    return share * nodeWeights[leaf];
  });
}
