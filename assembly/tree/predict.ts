// Walks rows down trees. One walk is a chain of dependent loads and unpredictable branches, so many walks, the
// lanes, advance together a level at a time and without a branch; a lane that reaches its leaf drops out.
//
// A node is 16 bytes: its value (f64), then its feature * 8 + kind, then its left child (0 in a leaf), which
// is counted from the first node of the set. src/tree/nodes.ts says what they mean.
import { lesser, quotient } from '../machine/integer';
import { atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { axpy } from '../machine/vector';

export enum NodeKind {
  leaf,
  wideLeaf,
  missingLeft,
  missingRight,
  categoriesLeft,
  categoriesRight,
}

/** The fields of the record that describes a walk of the rows x down the trees [firstTree, endTree). */
export enum Walk {
  nodes,
  roots,
  extras,
  firstTree,
  endTree,
  x,
  cols,
  /** 1 when no value is missing and no split is categorical. */
  isPlain,
  /** 1 to write each tree's leaf as i32, 0 to add up the leaves' values. */
  wantsLeaves,
  out,
  /** Entries in a row of `out`. */
  width,
}

export const LANES: i32 = 256;
/** Scratch for a thread, in f64: each lane's node and row, and the list of lanes still walking. */
export const WALK_SCRATCH: i32 = 384;

function nodeAt(nodes: usize, index: i32): usize {
  return atF64(nodes, index << 1);
}

function isListed(list: usize, x: f64): boolean {
  let at = 1;
  for (let count = <i32>getF64(list, 0); count > 1; count -= count >> 1)
    at += (count >> 1) * (getF64(list, at + (count >> 1)) <= x ? 1 : 0);
  return getF64(list, at) == x;
}

/** 1 where x goes right. */
function sideOf(node: usize, x: f64, extras: usize): i32 {
  const kind = getI32(node, 2) & 7;
  const value = getF64(node, 0);
  if (kind < <i32>NodeKind.categoriesLeft) return (x > value ? 1 : 0) | ((x != x ? 1 : 0) & kind);
  return (isListed(atF64(extras, <i32>value), x) ? 0 : 1) ^ (kind & 1);
}

/** Moves each of the first `count` lanes from a root to its leaf. */
function descend(lanes: usize, count: i32, walk: usize): void {
  const nodes = <usize>getF64(walk, Walk.nodes);
  const extras = <usize>getF64(walk, Walk.extras);
  const x = <usize>getF64(walk, Walk.x);
  const isPlain = getF64(walk, Walk.isPlain) != 0;
  const walking = atI32(lanes, 2 * LANES);
  let left = 0;
  for (let lane = 0; lane < count; lane++) {
    setI32(walking, left, lane);
    left += getI32(nodeAt(nodes, getI32(lanes, 2 * lane)), 3) != 0 ? 1 : 0;
  }
  while (left > 0) {
    const before = left;
    left = 0;
    for (let k = 0; k < before; k++) {
      const lane = getI32(walking, k);
      const state = atF64(lanes, lane);
      const node = nodeAt(nodes, getI32(state, 0));
      const value = getF64(x, getI32(state, 1) + (getI32(node, 2) >> 3));
      const next =
        getI32(node, 3) + (isPlain ? (value > getF64(node, 0) ? 1 : 0) : sideOf(node, value, extras));
      setI32(state, 0, next);
      setI32(walking, left, lane);
      left += getI32(nodeAt(nodes, next), 3) != 0 ? 1 : 0;
    }
  }
}

/** Hands over the leaves that one tree's lanes have reached, for the rows [from, to). */
function deliver(lanes: usize, from: i32, to: i32, tree: i32, walk: usize): void {
  const nodes = <usize>getF64(walk, Walk.nodes);
  const out = <usize>getF64(walk, Walk.out);
  const width = <i32>getF64(walk, Walk.width);
  if (getF64(walk, Walk.wantsLeaves) != 0) {
    const column = tree - <i32>getF64(walk, Walk.firstTree);
    for (let i = from; i < to; i++) setI32(out, i * width + column, getI32(lanes, 2 * (i - from)));
    return;
  }
  const extras = <usize>getF64(walk, Walk.extras);
  for (let i = from; i < to; i++) {
    const leaf = nodeAt(nodes, getI32(lanes, 2 * (i - from)));
    const at = i * width + (getI32(leaf, 2) >> 3);
    if ((getI32(leaf, 2) & 7) == <i32>NodeKind.leaf) setF64(out, at, getF64(out, at) + getF64(leaf, 0));
    else axpy(1, atF64(extras, <i32>getF64(leaf, 0)), atF64(out, i * width), width);
  }
}

/** Few rows fill the lanes with several trees. Either way, a row's leaves are added in the order of the trees. */
export function walkTrees(from: i32, to: i32, lanes: usize, walk: usize): void {
  const roots = <usize>getF64(walk, Walk.roots);
  const cols = <i32>getF64(walk, Walk.cols);
  const endTree = <i32>getF64(walk, Walk.endTree);
  for (let first = from; first < to; first += LANES) {
    const rows = lesser(LANES, to - first);
    const together = quotient(LANES, rows);
    for (let tree = <i32>getF64(walk, Walk.firstTree); tree < endTree; tree += together) {
      const trees = lesser(together, endTree - tree);
      for (let t = 0; t < trees; t++) {
        const root = getI32(roots, tree + t);
        for (let i = 0; i < rows; i++) {
          setI32(lanes, 2 * (t * rows + i), root);
          setI32(lanes, 2 * (t * rows + i) + 1, (first + i) * cols);
        }
      }
      descend(lanes, trees * rows, walk);
      for (let t = 0; t < trees; t++) deliver(atF64(lanes, t * rows), first, first + rows, tree + t, walk);
    }
  }
}
