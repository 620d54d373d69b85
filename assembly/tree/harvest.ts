// Turns grown trees into the layout of src/tree/nodes.ts.
import { addF64, atF64, getF64, getI32, setF64, setI32, setU8 } from '../machine/memory';
import { clear } from '../machine/vector';
import { addressIn } from '../words';
import {
  following,
  Measure,
  membersOf,
  Missing,
  Node,
  NODE_VALUES,
  Placement,
  rowCount,
  setAddress,
  Tree,
} from './growing';
import { classes, cols, isRandom, readPlan, targets, valuesOf } from './plan';
import { NodeKind } from './predict';

/** The fields of the record that says where a finished tree goes. */
export enum Harvest {
  kinds,
  features,
  children,
  values,
  extras,
  /** For each node, its weight. */
  weights,
  /** For each column, the weighted impurity that its splits remove, over the weight of the tree. */
  gains,
}

/** Prunes each tree of `trees`, links the nodes that are left in their final order, and counts them. */
export function pruneTrees(from: i32, to: i32, trees: usize, plan: usize, alpha: f64): void {
  readPlan(plan);
  for (let t = from; t < to; t++) {
    const tree = addressIn(trees, t);
    if (alpha > 0) prune(tree, alpha);
    linkNodes(tree);
  }
}

/** The node's share of the impurity of the tree, if it is a leaf. */
function riskOf(tree: usize, node: usize): f64 {
  return (
    (getF64(node, Measure.weight) / getF64(following(tree), Measure.weight)) * getF64(node, Measure.impurity)
  );
}

/**
 * Leaves the smallest subtree of least impurity + alpha × leaves, which is where cutting the weakest links would
 * stop. Children come first; each node's gain is overwritten with the cost of its best subtree.
 */
function prune(tree: usize, alpha: f64): void {
  for (let index = getI32(tree, Tree.nodeCount); index > 0; index--) {
    const node = atF64(tree, NODE_VALUES * index);
    const left = addressIn(node, Node.left);
    const asLeaf = riskOf(tree, node) + alpha;
    const asSplit = left == 0 ? Infinity : getF64(left, Measure.gain) + getF64(following(left), Measure.gain);
    if (asLeaf <= asSplit) setI32(node, Node.left, 0);
    setF64(node, Measure.gain, Math.min(asLeaf, asSplit));
  }
}

function isMixed(leaf: usize): boolean {
  return classes > 0 && getF64(leaf, Measure.impurity) > 0;
}

/** Each split's pair of children follows those of the splits before it, depth first: a walk then stays in few cache lines. */
function linkNodes(tree: usize): void {
  let last = following(tree);
  let count = 1;
  let mixed = 0;
  setI32(last, Placement.pending, 0);
  for (let node = last; node != 0;) {
    const left = addressIn(node, Node.left);
    const pending = addressIn(node, Placement.pending);
    setI32(node, Placement.leftChild, left == 0 ? 0 : count);
    if (left == 0) {
      if (isMixed(node)) mixed++;
      node = pending;
      continue;
    }
    const right = following(left);
    setAddress(last, Node.next, left);
    setAddress(left, Node.next, right);
    last = right;
    count += 2;
    // Most walks go on to the heavier child, so its children come next.
    node = getF64(left, Measure.weight) >= getF64(right, Measure.weight) ? left : right;
    const lighter = node == left ? right : left;
    setAddress(node, Placement.pending, lighter);
    setAddress(lighter, Placement.pending, pending);
  }
  setI32(last, Node.next, 0);
  setI32(tree, Tree.nodeCount, count);
  setI32(tree, Tree.mixedLeaves, mixed);
}

/** The plan's targets are the user's times `targetScale`. */
export function harvestTrees(from: i32, to: i32, trees: usize, plan: usize, targetScale: f64): void {
  readPlan(plan);
  for (let t = from; t < to; t++) harvestTree(addressIn(trees, t), targetScale);
}

function harvestTree(tree: usize, targetScale: f64): void {
  const output = addressIn(tree, Tree.output);
  const kinds = addressIn(output, Harvest.kinds);
  const features = addressIn(output, Harvest.features);
  const children = addressIn(output, Harvest.children);
  const values = addressIn(output, Harvest.values);
  const extras = addressIn(output, Harvest.extras);
  const weights = addressIn(output, Harvest.weights);
  const gains = addressIn(output, Harvest.gains);
  clear(gains, cols);

  let nextExtra = 0;
  for (let node = following(tree), i = 0; node != 0; node = addressIn(node, Node.next), i++) {
    const left = addressIn(node, Node.left);
    let kind = NodeKind.leaf;
    let feature = getI32(node, Node.feature);
    let value: f64 = 1;
    if (left != 0) {
      kind = sendsMissingLeft(node, left) ? NodeKind.missingLeft : NodeKind.missingRight;

      const gain = riskOf(tree, node) - riskOf(tree, left) - riskOf(tree, following(left));
      if (gain > 1e-14 * riskOf(tree, node)) addF64(gains, feature, gain);
    } else if (classes == 0) {
      feature = 0;
      value = meanTarget(tree, node) / targetScale;
    } else if (isMixed(node)) {
      kind = NodeKind.wideLeaf;
      feature = 0;
      value = <f64>nextExtra;
      classShares(tree, node, atF64(extras, nextExtra));
      nextExtra += classes;
    }
    setU8(kinds, i, kind);
    setI32(features, i, feature);
    setI32(children, i, getI32(node, Placement.leftChild));
    setF64(values, i, value);
    if (left != 0) {
      setI32(values, 2 * i, getI32(node, 2 * Measure.threshold));
      setI32(values, 2 * i + 1, getI32(node, 2 * Measure.threshold + 1));
    }
    setF64(weights, i, getF64(node, Measure.weight));
  }
  // The rows' weights are no longer needed.
  if (!isRandom)
    placeThresholds(getI32(tree, Tree.nodeCount), features, children, values, addressIn(tree, Tree.weights));
}

/**
 * Turns each split's two ranks into the midpoint of their values, or the lower one where no number lies between.
 * In a loop without branches, the cache misses of these look-ups overlap. `splits` is room for an i32 a row.
 */
function placeThresholds(
  count: i32,
  features: usize,
  children: usize,
  thresholds: usize,
  splits: usize,
): void {
  let splitCount = 0;
  for (let i = 0; i < count; i++) {
    setI32(splits, splitCount, i);
    splitCount += getI32(children, i) != 0 ? 1 : 0;
  }
  for (let k = 0; k < splitCount; k++) {
    const i = getI32(splits, k);
    const values = valuesOf(getI32(features, i));
    const low = getF64(values, getI32(thresholds, 2 * i));
    const high = getF64(values, getI32(thresholds, 2 * i + 1));
    const middle = low / 2 + high / 2;
    setF64(thresholds, i, high != high ? Infinity : middle >= low && middle < high ? middle : low);
  }
}

function sendsMissingLeft(node: usize, left: usize): boolean {
  const missing = getI32(node, Node.missing);
  if (missing != <i32>Missing.unseen) return missing == <i32>Missing.left;
  return getF64(left, Measure.weight) > getF64(following(left), Measure.weight);
}

/** Measured from one of the targets, so that equal ones give exactly their value. */
function meanTarget(tree: usize, leaf: usize): f64 {
  const members = membersOf(tree, leaf);
  const weights = addressIn(tree, Tree.weights);
  const total = getF64(leaf, Measure.weight);
  const origin = getF64(targets, getI32(members, 0));
  let offset: f64 = 0;
  for (let i = 1; i < rowCount(leaf); i++) {
    const row = getI32(members, i);
    offset += (getF64(weights, row) / total) * (getF64(targets, row) - origin);
  }
  return origin + offset;
}

function classShares(tree: usize, leaf: usize, shares: usize): void {
  const members = membersOf(tree, leaf);
  const weights = addressIn(tree, Tree.weights);
  clear(shares, classes);
  for (let i = 0, n = rowCount(leaf); i < n; i++) {
    const row = getI32(members, i);
    const code = getI32(targets, row);
    addF64(shares, code, getF64(weights, row));
  }
  for (let code = 0; code < classes; code++)
    setF64(shares, code, getF64(shares, code) / getF64(leaf, Measure.weight));
}

/** Writes, for each row of a harvested tree, the index of its leaf. */
export function leavesOfMembers(tree: usize, leaves: usize): void {
  for (let node = following(tree), i = 0; node != 0; node = addressIn(node, Node.next), i++) {
    if (getI32(node, Node.left) != 0) continue;
    const members = membersOf(tree, node);
    for (let k = 0, n = rowCount(node); k < n; k++) setI32(leaves, getI32(members, k), i);
  }
}
