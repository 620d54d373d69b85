// Shares the open nodes of growing trees between threads. Every task is a few milliseconds at most, whatever the
// size of a tree, so that a fit can pause and be cancelled. The trees do not depend on how the work is shared.
import { Search } from '../../assembly/tree/builder.js';
import { Measure, Node, NODE_VALUES } from '../../assembly/tree/growing.js';
import { insertSorted } from '../core/lists.js';
import { treeKit } from '../runtime/embedded/tree.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import type { GrowthPlan } from './plan.js';

/** A node that has yet to be searched, by its address and its tree's. */
interface Open {
  tree: number;
  node: number;
  rows: number;
}

export const NODE_BYTES = 8 * NODE_VALUES;

/** Operations for each rank that a search reads, roughly. */
const READ_COST = 40;
/** Ranks read in a task, some 4 ms. A lone tree takes shorter steps, since threads wait for its first nodes. */
const LONG_STEP = 2 ** 20;
const SHORT_STEP = 2 ** 18;
/** Larger nodes are searched one at a time, which bounds the scratch of each thread. */
const MOST_TASK_ROWS = 2 ** 17;
/** Rows in all the lanes of a large node, which bounds their memory. */
const MOST_LANE_ROWS = 2 ** 22;

/** One thread waits for no other between steps, and may be running the slower fallback. */
function longStep(ws: Workspace): number {
  return ws.threads > 1 ? LONG_STEP : SHORT_STEP;
}

function field(ws: Workspace, node: number, name: Node): number {
  return ws.ints[node / 4 + name] >>> 0;
}

function opened(ws: Workspace, tree: number, node: number): Open {
  return { tree, node, rows: field(ws, node, Node.end) - field(ws, node, Node.start) };
}

function childrenOf(ws: Workspace, { tree, node }: Open): Open[] {
  const left = field(ws, node, Node.left);
  return left === 0 ? [] : [opened(ws, tree, left), opened(ws, tree, left + NODE_BYTES)];
}

/** Grows the planted trees at these addresses to their full size. */
export function* growFully(ws: Workspace, plan: GrowthPlan, trees: number[]): Work {
  let open = trees.map((tree) => opened(ws, tree, tree + NODE_BYTES));
  if (plan.maxLeaves !== null) {
    yield* growBestFirst(ws, plan, open, plan.maxLeaves);
    return;
  }
  while (open.length > 0) open = yield* advance(ws, plan, open, trees.length > 1 ? longStep(ws) : SHORT_STEP);
}

/** Every leaf is split on trial. Each round keeps the best trial of each tree; at the end the others are undone. */
function* growBestFirst(ws: Workspace, plan: GrowthPlan, roots: Open[], maxLeaves: number): Work {
  const gainOf = ({ node }: Open): number => ws.heap[node / 8 + Measure.gain];
  const trials = new Map(roots.map(({ tree }): [number, Open[]] => [tree, []]));
  let open = roots;
  for (let leaves = 1; ; leaves++) {
    yield* advance(ws, plan, open, 0);
    for (const leaf of open)
      if (field(ws, leaf.node, Node.left) !== 0) insertSorted(trials.get(leaf.tree) ?? [], leaf, gainOf);
    if (leaves === maxLeaves) break;
    open = [...trials.values()].flatMap((list) => list.splice(-1).flatMap((best) => childrenOf(ws, best)));
    if (open.length === 0) break;
  }
  for (const { node } of [...trials.values()].flat()) ws.ints[node / 4 + Node.left] = 0;
}

/** Searches every open node, and below it until `budget` ranks have been read. Returns the nodes open after that. */
function* advance(ws: Workspace, plan: GrowthPlan, open: Open[], budget: number): Work<Open[]> {
  const fairShare = open.reduce((sum, { rows }) => sum + rows, 0) / ws.threads;
  const isLarge = ({ rows }: Open): boolean =>
    rows > MOST_TASK_ROWS ||
    rows * plan.maxFeatures > (rows > 1.2 * fairShare ? SHORT_STEP / 4 : 2 * longStep(ws));
  const next: Open[] = [];
  for (const node of open.filter(isLarge)) {
    yield* splitLarge(ws, plan, node);
    next.push(...childrenOf(ws, node));
  }
  const small = open.filter((node) => !isLarge(node)).sort((a, b) => b.rows - a.rows);
  if (small.length === 0) return next;

  const { kernels } = ws.using(treeKit);
  const mark = ws.mark();
  const pairs = ws.putInts(small.flatMap(({ tree, node }) => [tree, node]));
  const capacity = small[0].rows;
  const scratch =
    kernels.treeSurveySize(plan.address, capacity) + kernels.treeLaneSize(plan.address, capacity);
  const levels = budget === 0 ? 1 : Math.log2(Math.min(capacity, plan.mostNodes));
  const extent = { count: small.length, cost: READ_COST * capacity * plan.maxFeatures * Math.max(1, levels) };
  yield* ws
    .using(treeKit)
    .eachWithScratch('growNodes', extent, scratch, plan.address, capacity, pairs, budget);
  small.forEach(({ tree }, i) => {
    for (let node = ws.ints[pairs / 4 + 2 * i + 1] >>> 0; node !== 0; node = field(ws, node, Node.next))
      next.push(opened(ws, tree, node));
  });
  ws.releaseTo(mark);
  return next;
}

/** Searches one node, with its features shared between threads. */
function* splitLarge(ws: Workspace, plan: GrowthPlan, { tree, node, rows }: Open): Work {
  const { kernels } = ws.using(treeKit);
  const mark = ws.mark();
  const lanes = Math.min(ws.threads, plan.maxFeatures, Math.ceil(MOST_LANE_ROWS / rows));
  const laneStep = kernels.treeLaneSize(plan.address, rows);
  const search = ws.words(Search, {
    plan: plan.address,
    tree,
    node,
    survey: ws.floats(kernels.treeSurveySize(plan.address, rows)),
    lanes: ws.floats(lanes * laneStep),
    laneStep,
  });
  if (kernels.openLargeNode(search)) {
    const each = Math.min(Math.ceil(plan.maxFeatures / lanes), Math.ceil(longStep(ws) / rows));
    // Past `maxFeatures`, features are drawn one by one until one of them varies.
    for (let first = 0, varies = 0; first < (varies ? plan.maxFeatures : plan.cols);) {
      const end = Math.min(first + lanes * each, Math.max(plan.maxFeatures, first + 1));
      const count = Math.ceil((end - first) / each);
      yield ws
        .using(treeKit)
        .each('searchLargeNode', { count, cost: READ_COST * rows * each }, search, first, end, each);
      varies = kernels.mergeLargeNode(search, count);
      first = end;
    }
    kernels.splitLargeNode(search);
  }
  ws.releaseTo(mark);
  yield;
}
