// The one predictor of every tree model. Rows pass through the workspace a batch at a time, so X may be of any size.
import { NodeKind, AS_BITS, LARGE_TREE, Walk } from '../../assembly/tree/predict.js';
import { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { loadBatch } from '../core/transfer.js';
import { treeKit } from '../runtime/embedded/tree.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';
import { kindOf, treeCount, type Trees } from './nodes.js';

/** The trees [from, to) of a set; by default all of them. */
export interface TreeRange {
  from?: number;
  to?: number;
}

/** Values in a batch of rows and its results, 1 MiB: they stay in cache, and make tasks for every core. */
const BATCH_VALUES = 131_072;
/** Operations in a walk down one tree, roughly. */
const WALK_COST = 100;
/** Walks in a task, a few milliseconds of them. More trees than that take several jobs. */
const TASK_WALKS = 100_000;
/** Small trees stay in cache together, so few rows visit them all. Each large one serves many rows while it is there. */
const FEW_LANES = 256;
const MOST_LANES = 8192;
const NAN_HIGH_WORD = 0x7ff80000;

/** For each row of X, the sum over the trees of its leaves' values: a row of `trees.outputs`. */
export function* sumTrees(trees: Trees, X: Rows, range: TreeRange = {}): Work<Matrix> {
  const sums = new Matrix(X.rows, trees.outputs);
  yield* walkInto(sums.data, trees, X, range);
  return sums;
}

/** The leaf that each tree sends each row to, as an index into the arrays of `trees`: row by row, an entry a tree. */
export function* findLeaves(trees: Trees, X: Rows, range: TreeRange = {}): Work<Int32Array> {
  const { from = 0, to = treeCount(trees) } = range;
  const leaves = new Int32Array(X.rows * (to - from));
  yield* walkInto(leaves, trees, X, range);
  return leaves;
}

function walkInto(
  results: Float64Array | Int32Array,
  trees: Trees,
  X: Rows,
  { from: firstTree = 0, to: endTree = treeCount(trees) }: TreeRange,
): Work {
  return withWorkspace(function* (ws) {
    const { rows, cols } = X;
    const wantsLeaves = results instanceof Int32Array;
    const width = wantsLeaves ? endTree - firstTree : trees.outputs;
    const { nodes, values, roots, extras, hasCategories } = pack(ws, trees);
    const areLarge = trees.kinds.length > LARGE_TREE * treeCount(trees);
    const batchValues = areLarge ? 4 * BATCH_VALUES : BATCH_VALUES;
    const batch = ws.block(Math.min(rows, Math.ceil(batchValues / (cols + width))), cols);
    const taskRows = areLarge ? Math.min(MOST_LANES, Math.ceil(batch.rows / ws.threads)) : FEW_LANES / 2;
    const lanes = Math.max(FEW_LANES, taskRows);
    const span = Math.ceil(TASK_WALKS / Math.min(rows, taskRows));
    const out = ws.floats(batch.rows * width);
    const walk = ws.words(Walk, {
      nodes,
      values,
      roots,
      extras,
      firstTree,
      endTree,
      firstColumn: firstTree,
      x: batch.address,
      cols,
      isPlain: 0,
      wantsLeaves: Number(wantsLeaves),
      out,
      width,
      lanes,
    });
    for (let from = 0; from < rows; from += batch.rows) {
      if (from > 0) yield progress(from, rows);
      const count = Math.min(batch.rows, rows - from);
      const hasMissing = Number.isNaN(loadBatch(ws, X, from, batch.rowRange(0, count)));
      ws.ints[walk / 4 + Walk.isPlain] = Number(!hasMissing && !hasCategories);
      ws.kernels.clear(out, count * width);
      for (let tree = firstTree; tree < endTree; tree += span) {
        const end = Math.min(endTree, tree + span);
        ws.ints[walk / 4 + Walk.firstTree] = tree;
        ws.ints[walk / 4 + Walk.endTree] = end;
        const extent = { count, cost: WALK_COST * (end - tree), least: taskRows };
        yield* ws.using(treeKit).eachWithScratch('walkTrees', extent, lanes + 8, walk);
      }
      const memory = wantsLeaves ? ws.ints : ws.heap;
      const start = out / memory.BYTES_PER_ELEMENT;
      results.set(memory.subarray(start, start + count * width), from * width);
    }
  });
}

/** Writes the categories listed at `start` as 64 bits. False, with nothing written, unless all are among 0 to 63. */
function writeBits(extras: Float64Array, start: number, ints: Int32Array, at: number): boolean {
  const listed = extras.subarray(start + 1, start + 1 + extras[start]);
  if (!listed.every((category) => category === (category & 63))) return false;
  ints.fill(0, at, at + 2);
  for (const category of listed) ints[at + (category >> 5)] |= 1 << (category & 31);
  return true;
}

/** The addresses of the trees as the kernel reads them, in a block that stays resident. */
function pack(
  ws: Workspace,
  trees: Trees,
): Record<'nodes' | 'values' | 'extras' | 'roots' | 'hasCategories', number> {
  const { starts, kinds, features, children, values, extras } = trees;
  const valuesAt = 16 * kinds.length;
  const extrasAt = valuesAt + values.byteLength;
  const rootsAt = extrasAt + extras.byteLength;
  const flagAt = rootsAt + starts.byteLength;
  const nodes = ws.resident(trees, flagAt + 4, (address) => {
    const { heap, ints } = ws;
    for (let t = 0; t + 1 < starts.length; t++) {
      for (let i = starts[t], at = (address >>> 3) + 2 * i; i < starts[t + 1]; i++, at += 2) {
        const tag = 8 * features[i] + kinds[i];
        if (children[i] === 0) {
          ints[2 * at] = tag;
          ints[2 * at + 1] = NAN_HIGH_WORD;
          ints[2 * at + 2] = 0;
          ints[2 * at + 3] = 8 * at;
        } else {
          heap[at] = values[i];
          const isSmall =
            kindOf(trees, i) >= NodeKind.categoriesLeft && writeBits(extras, values[i], ints, 2 * at);
          ints[2 * at + 2] = isSmall ? tag + AS_BITS : tag;
          ints[2 * at + 3] = address + 16 * (starts[t] + children[i]);
        }
      }
    }
    heap.set(values, (address + valuesAt) / 8);
    heap.set(extras, (address + extrasAt) / 8);
    ints.set(starts, (address + rootsAt) / 4);
    ints[(address + flagAt) / 4] = Number(
      kinds.includes(NodeKind.categoriesLeft) || kinds.includes(NodeKind.categoriesRight),
    );
  });
  const hasCategories = ws.ints[(nodes + flagAt) / 4];
  return { nodes, values: nodes + valuesAt, extras: nodes + extrasAt, roots: nodes + rootsAt, hasCategories };
}
