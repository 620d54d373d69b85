// The top of a fitted tree, with what reaches each node summed up from the leaves below it.
import { classOfLeaf, classWeightsOf } from '../../tree/fitted.js';
import type { GrownTree } from '../../tree/grow.js';

export interface Branch {
  node: number;
  /** None for a leaf, or for a split that is not opened. */
  children: Branch[];
  /** The weight of the training rows that reach it. */
  weight: number;
  /** The share of each class among them, or for a regressor the mean of its leaves alone. */
  values: number[];
  /** The place of the class that it predicts. */
  winner: number;
  /** The leaves below it, or 1. */
  leaves: number;
}

/** How many boxes lie side by side when the tree is cut at each depth. */
export function tipsByDepth({ trees: { children } }: GrownTree): number[] {
  const tips = [1];
  for (let level = [0]; ;) {
    level = level.flatMap((node) => (children[node] === 0 ? [] : [children[node], children[node] + 1]));
    if (level.length === 0) return tips;
    tips.push(tips[tips.length - 1] + level.length / 2);
  }
}

export function readBranches(grown: GrownTree, maxDepth: number, isClassifier: boolean): Branch {
  const { trees, nodeWeights } = grown;
  const shown: Branch[] = [];
  const open = (node: number, depth: number): Branch => {
    const left = trees.children[node];
    const children =
      left === 0 || depth === maxDepth ? [] : [open(left, depth + 1), open(left + 1, depth + 1)];
    const values = new Array<number>(trees.outputs).fill(0);
    shown.push({ node, children, weight: nodeWeights[node], values, winner: 0, leaves: 0 });
    return shown[shown.length - 1];
  };
  const root = open(0, 0);

  const add = (branch: Branch, values: number[], weight: number, leaves: number): void => {
    values.forEach((value, k) => (branch.values[k] += value * (weight / branch.weight)));
    branch.leaves += leaves;
  };
  // Children come before their parents.
  for (const branch of shown) {
    for (const { values, weight, leaves } of branch.children) add(branch, values, weight, leaves);
    const pending = branch.children.length > 0 ? [] : [branch.node];
    for (let node; (node = pending.pop()) !== undefined;) {
      const [left, weight] = [trees.children[node], nodeWeights[node]];
      if (left !== 0) pending.push(left, left + 1);
      else
        add(
          branch,
          isClassifier ? classWeightsOf(grown, node).map((part) => part / weight) : [trees.values[node]],
          weight,
          1,
        );
    }
    const largest = branch.values.reduce(
      (best, share, k) => (share > branch.values[best] + 1e-12 ? k : best),
      0,
    );
    branch.winner = isClassifier && branch.leaves === 1 ? classOfLeaf(trees, branch.node) : largest;
  }
  return root;
}
