// Puts what the trees of a fit share into a workspace, in the layout of assembly/tree/plan.ts.
import { Criterion, MOST_NARROW_ROWS, Plan, Table, TABULATED_LOGS } from '../../assembly/tree/plan.js';
import type { ClassificationData } from '../core/classifier.js';
import type { RegressionData } from '../core/regressor.js';
import type { Rows } from '../core/rows.js';
import { load } from '../core/transfer.js';
import { Block } from '../runtime/block.js';
import { treeKit } from '../runtime/embedded/tree.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { featureCount, leastRows, type TreeOptions } from './options.js';

export type TreeData = ClassificationData | RegressionData;

export interface GrowthPlan {
  /** The record that kernels read. */
  readonly address: number;
  readonly rows: number;
  readonly cols: number;
  /** The number of classes, or 1 for regression. */
  readonly outputs: number;
  readonly maxFeatures: number;
  readonly maxLeaves: number | null;
  /** No tree has more nodes while it grows. */
  readonly mostNodes: number;
  /** The kernels' targets are the user's times this. */
  readonly targetScale: number;
  /** `ccpAlpha` in the kernels' units. */
  readonly alpha: number;
}

/** Operations to rank a value, roughly. */
const RANK_COST = 100;
const RANKED_IN_A_TASK = 2 ** 17;

function* rankTable(ws: Workspace, X: Rows, keepsOrders: boolean): Work<number> {
  const { rows, cols } = X;
  const rankBytes = rows <= MOST_NARROW_ROWS ? 2 : 4;

  ws.expect(rows * cols * (1 + rankBytes / 8 + (keepsOrders ? 0.5 : 0)) + 3 * rows);
  const values = ws.floats((rows + 1) * cols);
  const table = ws.words(Table, {
    rows,
    values,
    // Kernels read a narrow rank as half of a wide one.
    ranks: ws.bytes(rankBytes * rows * cols + 2),
    missingRanks: ws.bytes(4 * cols),
    orders: keepsOrders ? ws.bytes(4 * rows * cols) : 0,
  });
  yield* load(ws, X, new Block(values, rows, cols, 1, rows + 1));

  // However many threads there are, their scratch stays within 20 MB or half the size of X, or that of two columns.
  const lanes = Math.min(ws.threads, cols, Math.floor(Math.max(2, cols / 5, 2 ** 20 / rows)));
  const each = Math.min(Math.ceil(cols / lanes), Math.ceil(RANKED_IN_A_TASK / rows));
  const mark = ws.mark();
  const scratch = ws.floats(lanes * ws.using(treeKit).kernels.rankScratch(rows));
  for (let first = 0; first < cols; first += lanes * each) {
    const count = Math.min(lanes, Math.ceil((cols - first) / each));
    yield ws
      .using(treeKit)
      .each('rankInLanes', { count, cost: RANK_COST * rows * each }, scratch, table, first, cols, each);
  }
  ws.releaseTo(mark);
  return table;
}

/** Numbers are scaled by a power of two, which is exact, so that their squares neither overflow nor vanish. */
function* loadTargets(ws: Workspace, data: TreeData): Work<{ targets: number; targetScale: number }> {
  if ('codes' in data) return { targets: ws.putInts(data.codes), targetScale: 1 };
  const column = ws.block(data.y.rows, 1);
  const largest = yield* load(ws, data.y, column);
  const targetScale = 2 ** -Math.max(-1000, Math.ceil(Math.log2(largest)) + 2);
  ws.kernels.scale(targetScale, column.address, column.address, column.rows);
  return { targets: column.address, targetScale };
}

function tabulateLogs(ws: Workspace): number {
  const logs = ws.floats(TABULATED_LOGS);
  ws.using(treeKit).kernels.tabulateLogs(logs);
  return logs;
}

/** `keepsOrders` repays its memory where many small trees start from all of the rows, as in boosting. */
export function* planGrowth(
  ws: Workspace,
  data: TreeData,
  options: TreeOptions,
  keepsOrders = false,
): Work<GrowthPlan> {
  const { rows, cols } = data.X;
  const table = yield* rankTable(ws, data.X, keepsOrders);
  const { targets, targetScale } = yield* loadTargets(ws, data);
  const classes = 'classes' in data ? data.classes.length : 0;
  const isEntropy = options.criterion === 'entropy';
  const inKernelUnits = (impurity: number): number =>
    isEntropy ? impurity * Math.LN2 : impurity * targetScale * targetScale;
  const maxFeatures = featureCount(options.maxFeatures, cols);
  const maxDepth = Math.min(options.maxDepth ?? rows, rows);
  const maxLeaves = options.maxLeafNodes;
  const address = ws.record(Plan, {
    table,
    cols,
    targets,
    classes,
    criterion: Criterion[options.criterion],
    isRandom: Number(options.splitter === 'random'),
    maxFeatures,
    maxDepth,
    minSplit: leastRows(options.minSamplesSplit, rows),
    minLeaf: leastRows(options.minSamplesLeaf, rows),
    minLeafShare: options.minWeightFractionLeaf,
    minGain: inKernelUnits(options.minImpurityDecrease),
    logs: isEntropy ? tabulateLogs(ws) : 0,
  });
  // Best-first growth splits each leaf on trial, to learn its gain.
  const mostNodes = 2 * Math.min(rows, 2 ** maxDepth, 2 * (maxLeaves ?? rows));
  const alpha = inKernelUnits(options.ccpAlpha);
  return {
    address,
    rows,
    cols,
    outputs: classes || 1,
    maxFeatures,
    maxLeaves,
    mostNodes,
    targetScale,
    alpha,
  };
}
