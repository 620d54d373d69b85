// A tree while it grows. It lists the rows that have any weight in it; a node owns a run of that list, in
// ascending order, and splitting the node divides the run between its children. Threads may grow different
// nodes of one tree at once, so where a node lies in memory says nothing but that it follows its parent.
import { atF64, getI32, setI32 } from '../machine/memory';
import { addressIn } from '../words';

/** The i32 fields of a tree's header, which has the size of a node. The root follows it. */
export enum Tree {
  nodeCount,
  /** The address of the list of rows. */
  members,
  /** The address of a weight for each row of the table. */
  weights,
  /** Leaves with several classes, counted with the nodes that pruning has left. */
  mixedLeaves,
  /** 1 where the weights are whole numbers, small enough that sums of them and their squares are exact. */
  hasWholeWeights,
  /** Where the finished tree goes. */
  output,
}

/** The i32 fields of a node. */
export enum Node {
  start,
  end,
  depth,
  seed,
  /** The address of the left child, which the right one follows; 0 in a leaf. */
  left,
  /** The split's column; in a leaf without impurity, its class. */
  feature,
  missing,
  /** The address of the next node in whatever list this one is on. */
  next,
}

/** What takes the place of `depth` and `seed` once the tree has grown. */
export enum Placement {
  /** The index of the left child in the finished tree. */
  leftChild = 2,
  /** The address of the node to be placed after this one's descendants. */
  pending,
}

/** The f64 fields of a node, which follow the others. */
export enum Measure {
  /** A random split's threshold; any other has the two ranks that it lies between, as i32. */
  threshold = 4,
  weight,
  impurity,
  /** By how much the split lowers the impurity of the whole tree. */
  gain,
}

/** Where a split sends missing values. Where the node had none, they go to its heavier child. */
export enum Missing {
  right,
  left,
  unseen,
}

export const NODE_VALUES: i32 = 8;

/** The node after this one in memory: a tree's root, or a left child's sibling. */
export function following(node: usize): usize {
  return atF64(node, NODE_VALUES);
}

export function setAddress(record: usize, field: i32, address: usize): void {
  setI32(record, field, <i32>address);
}

export function rowCount(node: usize): i32 {
  return getI32(node, Node.end) - getI32(node, Node.start);
}

/** The address of the node's run of rows. */
export function membersOf(tree: usize, node: usize): usize {
  return addressIn(tree, Tree.members) + 4 * <usize>getI32(node, Node.start);
}

export function startNode(node: usize, start: i32, end: i32, depth: i32, seed: i32): void {
  setI32(node, Node.start, start);
  setI32(node, Node.end, end);
  setI32(node, Node.depth, depth);
  setI32(node, Node.seed, seed);
  setI32(node, Node.left, 0);
  setI32(node, Node.next, 0);
}
