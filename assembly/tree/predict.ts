// Walks rows down trees. One walk is a chain of dependent loads and unpredictable branches, so eight walks, or
// lanes, advance together a level at a time and without a branch, until all have reached a leaf.
//
// A node is 16 bytes: its threshold (f64), its feature * 8 + kind, and the address of its left child.
// A leaf leads to itself: it has 0 for a feature and a kind, its own address for a child, and as its threshold a
// NaN, whose low word is its output * 8 + kind. src/tree/nodes.ts says what these mean.
import { lesser, quotient } from '../machine/integer';
import { addF64, atF64, atU8, getF64, getI32, setI32 } from '../machine/memory';
import { axpy } from '../machine/vector';
import { touch } from '../touch';
import { addressIn, countIn } from '../words';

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
  /** For each node, what it adds if it is a leaf. */
  values,
  roots,
  extras,
  firstTree,
  endTree,
  /** The tree whose leaves go first in a row of `out`. */
  firstColumn,
  x,
  cols,
  /** 1 when no value is missing and no split is categorical. */
  isPlain,
  /** 1 to write each tree's leaf as i32, 0 to add up the leaves' values. */
  wantsLeaves,
  out,
  /** Entries in a row of `out`. */
  width,
  /** Lanes set up at a time. A thread's scratch has 8 more than this, each a node and the address of its row. */
  lanes,
}

/** Added to the kind of a categorical split whose threshold is 64 bits, one for each of the categories 0 to 63. */
export const AS_BITS: i32 = 2;

/** A tree of more nodes than this is unlikely to be in cache. */
export const LARGE_TREE: i32 = 2000;
/** Fetching this many nodes in order costs about as much as the cache misses of one walk. */
const NODES_A_WALK: i32 = 32;

function isListed(list: usize, x: f64): boolean {
  let at = 1;
  for (let count = <i32>getF64(list, 0); count > 1; count -= count >> 1)
    at += (count >> 1) * (getF64(list, at + (count >> 1)) <= x ? 1 : 0);
  return getF64(list, at) == x;
}

function hasBit(bits: usize, x: f64): i32 {
  if (!(x >= 0 && x < 64 && Math.floor(x) == x)) return 0;
  return (getI32(bits, (<i32>x) >> 5) >>> ((<i32>x) & 31)) & 1;
}

/** The next node, for any kind of node and any value. */
function step(node: usize, row: usize, extras: usize): usize {
  const kind = getI32(node, 2) & 7;
  const x = getF64(row, getI32(node, 2) >> 3);
  let side = (x > getF64(node, 0) ? 1 : 0) | ((x != x ? 1 : 0) & kind);
  if (kind >= <i32>NodeKind.categoriesLeft + AS_BITS) side = hasBit(node, x) ^ (~kind & 1);
  else if (kind >= <i32>NodeKind.categoriesLeft)
    side = (isListed(atF64(extras, <i32>getF64(node, 0)), x) ? 1 : 0) ^ (~kind & 1);
  return atU8(<usize>getI32(node, 3), side << 4);
}

function descend(lanes: usize, extras: usize): void {
  for (let splits = 1; splits != 0;) {
    splits = 0;
    for (let lane = 0; lane < 16; lane += 2) {
      const next = step(<usize>getI32(lanes, lane), <usize>getI32(lanes, lane + 1), extras);
      setI32(lanes, lane, <i32>next);
      splits |= getI32(next, 2);
    }
  }
}

function plainStep(node: usize, row: usize): usize {
  return atU8(
    <usize>getI32(node, 3),
    (getF64(atU8(row, getI32(node, 2) & -8), 0) > getF64(node, 0) ? 1 : 0) << 4,
  );
}

/** The same as `descend`, with the lanes in registers. */
function descendPlainly(lanes: usize): void {
  let a = <usize>getI32(lanes, 0);
  let b = <usize>getI32(lanes, 2);
  let c = <usize>getI32(lanes, 4);
  let d = <usize>getI32(lanes, 6);
  let e = <usize>getI32(lanes, 8);
  let f = <usize>getI32(lanes, 10);
  let g = <usize>getI32(lanes, 12);
  let h = <usize>getI32(lanes, 14);
  while (
    (getI32(a, 2) |
      getI32(b, 2) |
      getI32(c, 2) |
      getI32(d, 2) |
      getI32(e, 2) |
      getI32(f, 2) |
      getI32(g, 2) |
      getI32(h, 2)) !=
    0
  ) {
    a = plainStep(a, <usize>getI32(lanes, 1));
    b = plainStep(b, <usize>getI32(lanes, 3));
    c = plainStep(c, <usize>getI32(lanes, 5));
    d = plainStep(d, <usize>getI32(lanes, 7));
    e = plainStep(e, <usize>getI32(lanes, 9));
    f = plainStep(f, <usize>getI32(lanes, 11));
    g = plainStep(g, <usize>getI32(lanes, 13));
    h = plainStep(h, <usize>getI32(lanes, 15));
  }
  setI32(lanes, 0, <i32>a);
  setI32(lanes, 2, <i32>b);
  setI32(lanes, 4, <i32>c);
  setI32(lanes, 6, <i32>d);
  setI32(lanes, 8, <i32>e);
  setI32(lanes, 10, <i32>f);
  setI32(lanes, 12, <i32>g);
  setI32(lanes, 14, <i32>h);
}

/** Hands over the leaves that the lanes have reached: tree by tree, the rows [from, to). */
function deliver(lanes: usize, from: i32, to: i32, tree: i32, end: i32, walk: usize): void {
  const nodes = countIn(walk, Walk.nodes);
  const values = addressIn(walk, Walk.values);
  const extras = addressIn(walk, Walk.extras);
  const out = addressIn(walk, Walk.out);
  const width = countIn(walk, Walk.width);
  const firstColumn = countIn(walk, Walk.firstColumn);
  const wantsLeaves = countIn(walk, Walk.wantsLeaves) != 0;
  for (let lane = 0; tree < end; tree++) {
    for (let i = from; i < to; i++, lane += 2) {
      const leaf = getI32(lanes, lane);
      const index = (leaf - nodes) >>> 4;
      const tag = getI32(<usize>leaf, 0);
      const at = i * width + (tag >> 3);
      if (wantsLeaves) setI32(out, i * width + tree - firstColumn, index);
      else if (width == 1 && tag == 0) addF64(out, i, getF64(values, index));
      else if ((tag & 7) == <i32>NodeKind.leaf) addF64(out, at, getF64(values, index));
      else axpy(1, atF64(extras, <i32>getF64(values, index)), atF64(out, i * width), width);
    }
  }
}

/** Few rows fill the lanes with several trees. Either way, a row's leaves are added in the order of the trees. */
export function walkTrees(from: i32, to: i32, lanes: usize, walk: usize): void {
  const nodes = addressIn(walk, Walk.nodes);
  const roots = addressIn(walk, Walk.roots);
  const extras = addressIn(walk, Walk.extras);
  const x = addressIn(walk, Walk.x);
  const cols = countIn(walk, Walk.cols);
  const endTree = countIn(walk, Walk.endTree);
  const isPlain = countIn(walk, Walk.isPlain) != 0;
  const most = countIn(walk, Walk.lanes);
  for (let first = from; first < to; first += most) {
    const end = lesser(first + most, to);
    const together = quotient(most, end - first);
    for (let tree = countIn(walk, Walk.firstTree); tree < endTree; tree += together) {
      const lastTree = lesser(tree + together, endTree);
      let count = 0;
      for (let t = tree; t < lastTree; t++) {
        const root = <i32>atF64(nodes, 2 * getI32(roots, t));
        for (let i = first; i < end; i++, count++) {
          setI32(lanes, 2 * count, root);
          setI32(lanes, 2 * count + 1, <i32>atF64(x, i * cols));
        }
      }
      // The last eight are made up with copies of a real lane.
      for (let word = 2 * count; (word & 15) != 0; word++) setI32(lanes, word, getI32(lanes, word - 2));
      const firstNode = getI32(roots, tree);
      const size = getI32(roots, lastTree) - firstNode;
      if (size > LARGE_TREE * (lastTree - tree) && size < NODES_A_WALK * count) {
        const values = atF64(addressIn(walk, Walk.values), firstNode);
        // Stored past the lanes, so that the reads are not optimised away.
        setI32(lanes, 2 * most + 15, touch(atF64(nodes, 2 * firstNode), 2 * size) ^ touch(values, size));
      }
      for (let lane = 0; lane < count; lane += 8) {
        if (isPlain) descendPlainly(atF64(lanes, lane));
        else descend(atF64(lanes, lane), extras);
      }
      deliver(lanes, first, end, tree, lastTree, walk);
    }
  }
}
