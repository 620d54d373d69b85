// The one layout of every tree model: a set of trees as flat arrays, with an entry of each for every node.
//
// A tree's nodes follow one another, the root first. The two children of a split are neighbours, left then
// right, anywhere after it, so a grower appends a pair whenever it splits, in any order of growth. Children
// are counted from the root of their own tree. Every node but the root is the child of exactly one split.
//
//   kinds            features       children      values
//   leaf             its output     0             what it adds to that one output
//   wideLeaf         0              0             where `extras` has what it adds to each of the `outputs`
//   missingLeft      the column     left child    the threshold: x ≤ it goes left, and so does NaN
//   missingRight     the column     left child    the threshold: x ≤ it goes left, NaN goes right
//   categoriesLeft   the column     left child    where `extras` has a count, then that many ascending values:
//   categoriesRight                               those go to the side named; all others, and NaN, to the other
//
// A pure leaf of a classifier is a `leaf` that adds 1 to its class, so only mixed leaves cost a row of values.
// A threshold of Infinity with `missingRight` parts the missing values from all the rest.
import { NodeKind } from '../../assembly/tree/predict.js';
import { isRecord } from '../core/describe.js';
import { rule, type Rule } from '../core/rules.js';

/** Never changed once it has predicted: its copy in working memory is found by its identity. */
export interface Trees {
  /** How many values the trees predict for a row. */
  readonly outputs: number;
  /** Tree t has the nodes from starts[t] up to starts[t + 1]. */
  readonly starts: Int32Array;
  readonly kinds: Uint8Array;
  readonly features: Int32Array;
  readonly children: Int32Array;
  readonly values: Float64Array;
  readonly extras: Float64Array;
}

export function treeCount({ starts }: Trees): number {
  return starts.length - 1;
}

/** @internal */
export function kindOf({ kinds }: Trees, node: number): NodeKind {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- a typed array cannot carry the enum
  return kinds[node];
}

/** @internal */
export function usesExtras(kind: NodeKind): boolean {
  return kind === NodeKind.wideLeaf || kind >= NodeKind.categoriesLeft;
}

/** The rule for a saved set of trees over `cols` columns. What it accepts is safe to walk. */
export function treesOf(cols: number, outputs: number): Rule<Trees> {
  return rule(
    `well-formed trees over ${cols} columns, with every child, feature and value in range and no cycle`,
    (value) => hasLayout(value) && value.outputs === outputs && isSound(value, cols),
  );
}

function hasLayout(value: unknown): value is Trees {
  if (!isRecord(value)) return false;
  const { starts, kinds, features, children, values, extras } = value;
  return (
    starts instanceof Int32Array &&
    kinds instanceof Uint8Array &&
    features instanceof Int32Array &&
    children instanceof Int32Array &&
    values instanceof Float64Array &&
    extras instanceof Float64Array &&
    [features.length, children.length, values.length, starts.at(-1)].every((n) => n === kinds.length) &&
    starts.length > 1 &&
    starts.every((start, t) => (t === 0 ? start === 0 : start > starts[t - 1])) &&
    extras.every(Number.isFinite)
  );
}

function isSound(trees: Trees, cols: number): boolean {
  const { starts, kinds, children } = trees;
  const hasParent = new Uint8Array(kinds.length);
  for (let t = 0; t < treeCount(trees); t++) {
    for (let node = starts[t]; node < starts[t + 1]; node++) {
      if ((node > starts[t] && !hasParent[node]) || !isSoundNode(trees, node, cols)) return false;
      if (children[node] === 0) continue;
      const left = starts[t] + children[node];
      if (left <= node || left + 1 >= starts[t + 1] || hasParent[left] || hasParent[left + 1]) return false;
      hasParent[left] = hasParent[left + 1] = 1;
    }
  }
  return true;
}

function isSoundNode(trees: Trees, node: number, cols: number): boolean {
  const { outputs, extras } = trees;
  const kind = kindOf(trees, node);
  const value = trees.values[node];
  const isLeaf = kind <= NodeKind.wideLeaf;
  if (kind > NodeKind.categoriesRight || isLeaf !== (trees.children[node] === 0)) return false;
  if (!isBelow(trees.features[node], isLeaf ? outputs : cols)) return false;
  if (!usesExtras(kind)) return isLeaf ? Number.isFinite(value) : !Number.isNaN(value);
  if (isLeaf) return isBelow(value, extras.length - outputs + 1);
  return isBelow(value, extras.length) && extras[value] > 0 && isBelow(extras[value], extras.length - value);
}

function isBelow(index: number, end: number): boolean {
  return Number.isInteger(index) && index >= 0 && index < end;
}
