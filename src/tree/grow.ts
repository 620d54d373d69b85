// From a plan to finished trees: plant, grow, prune, harvest.
import { Node, Tree } from '../../assembly/tree/growing.js';
import { Harvest } from '../../assembly/tree/harvest.js';
import { sumOf } from '../core/lists.js';
import { treeKit } from '../runtime/embedded/tree.js';
import { InputError } from '../runtime/errors.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';
import type { Bootstrap } from './bootstrap.js';
import type { Trees } from './nodes.js';
import type { TreeOptions } from './options.js';
import { planGrowth, type GrowthPlan, type TreeData } from './plan.js';
import { growFully, NODE_BYTES } from './schedule.js';

/** What sets one tree of a plan apart from the others. */
export interface Seedling {
  seed: number;
  /** How much each row counts; null for all alike. */
  weights: Float64Array | null;
}

export interface GrownTree {
  /** A set of one. */
  trees: Trees;
  /** The weight of the training rows that reach each node. */
  nodeWeights: Float64Array;
  /** Each feature's share of the impurity that the splits remove. */
  importances: Float64Array;
}

interface Extras {
  /** Gives each tree the counts of a sample with its seed, in place of its weights. */
  bootstrap?: Bootstrap | null;
  /** Receives the first tree's leaf for each row that has any weight in it. */
  leaves?: Int32Array;
}

/** Operations for each row in the passes before and after growth, roughly. */
const PASS_COST = 30;
/** The trees that grow together hold about this many rows between them, some 70 MB of address space. */
const BATCH_ROWS = 2 ** 19;

/** How many trees to give `growTrees` at a time. */
export function batchSize(ws: Workspace, plan: GrowthPlan): number {
  return Math.min(Math.ceil(BATCH_ROWS / plan.rows), 10 * ws.threads);
}

export function* growTrees(
  ws: Workspace,
  plan: GrowthPlan,
  seedlings: Seedling[],
  { bootstrap = null, leaves }: Extras = {},
): Work<GrownTree[]> {
  const mark = ws.mark();
  const trees = seedlings.map((seedling) => layOut(ws, plan, seedling, bootstrap === null));
  const list = ws.putInts(trees);
  const extent = { count: trees.length, cost: PASS_COST * plan.rows };
  yield ws
    .using(treeKit)
    .each('plantTrees', extent, list, plan.address, bootstrap?.draws ?? 0, bootstrap?.cumulative ?? 0);
  yield* growFully(ws, plan, trees);
  yield ws.using(treeKit).each('pruneTrees', extent, list, plan.address, plan.alpha);
  const collectors = trees.map((tree) => prepareHarvest(ws, plan, tree));
  yield ws.using(treeKit).each('harvestTrees', extent, list, plan.address, plan.targetScale);
  if (leaves) {
    const address = ws.putInts(leaves);
    ws.using(treeKit).kernels.leavesOfMembers(trees[0], address);
    leaves.set(ws.ints.subarray(address / 4, address / 4 + plan.rows));
  }
  const grown = collectors.map((collect) => collect());
  ws.releaseTo(mark);
  return grown;
}

/** One tree, with the fields of a fitted state that `known` holds. */
export function* growInto<Known>(
  known: Known,
  ws: Workspace,
  plan: GrowthPlan,
  seedling: Seedling,
  leaves?: Int32Array,
): Work<Known & GrownTree> {
  const [grown] = yield* growTrees(ws, plan, [seedling], { leaves });
  return { ...known, ...grown };
}

/** One tree, which shares its plan with no other. */
export function growAlone(data: TreeData, options: TreeOptions): Work<GrownTree> {
  return withWorkspace(function* (ws) {
    const plan = yield* planGrowth(ws, data, options);
    const [grown] = yield* growTrees(ws, plan, [{ seed: options.randomState, weights: data.weights }]);
    yield progress(1, 1);
    return grown;
  });
}

/** Returns the address of a tree that is ready to plant. */
function layOut(
  ws: Workspace,
  { rows, mostNodes }: GrowthPlan,
  seedling: Seedling,
  isWeighed: boolean,
): number {
  const members = ws.bytes(4 * rows);
  const weights = ws.floats(rows);
  // Last, since most of it is never touched: the memory before it has been, and should be used again.
  const tree = ws.bytes(NODE_BYTES * (1 + mostNodes));
  if (isWeighed && seedling.weights) {
    ws.write(weights, seedling.weights);
    if (!Number.isFinite(ws.kernels.magnitude(weights, rows) * rows))
      throw new InputError(
        'The weights of the rows are too large to add up. Scale sampleWeight or classWeight down.',
      );
  } else if (isWeighed) {
    ws.heap.fill(1, weights / 8, weights / 8 + rows);
  }
  ws.ints[tree / 4 + Tree.members] = members;
  ws.ints[tree / 4 + Tree.weights] = weights;
  ws.ints[(tree + NODE_BYTES) / 4 + Node.seed] = seedling.seed;
  return tree;
}

/** Makes room for a pruned tree. Returns what copies it out, once it has been harvested. */
function prepareHarvest(ws: Workspace, { cols, outputs }: GrowthPlan, tree: number): () => GrownTree {
  const count = ws.ints[tree / 4 + Tree.nodeCount];
  const extraCount = ws.ints[tree / 4 + Tree.mixedLeaves] * outputs;
  const at = {
    kinds: ws.bytes(count),
    features: ws.bytes(4 * count),
    children: ws.bytes(4 * count),
    values: ws.floats(count),
    extras: ws.floats(extraCount),
    weights: ws.floats(count),
    gains: ws.floats(cols),
  };
  const output = ws.words(Harvest, at);
  ws.ints[tree / 4 + Tree.output] = output;
  return () => ({
    trees: {
      outputs,
      starts: Int32Array.of(0, count),
      kinds: new Uint8Array(ws.heap.buffer, at.kinds, count).slice(),
      features: ws.readInts(at.features, count),
      children: ws.readInts(at.children, count),
      values: ws.read(at.values, count),
      extras: ws.read(at.extras, extraCount),
    },
    nodeWeights: ws.read(at.weights, count),
    importances: toShares(ws.read(at.gains, cols)),
  });
}

/** Scales amounts, in place, to add up to 1, unless all are 0. */
export function toShares(amounts: Float64Array): Float64Array {
  const total = sumOf(amounts);
  if (total > 0) for (let i = 0; i < amounts.length; i++) amounts[i] /= total;
  return amounts;
}
