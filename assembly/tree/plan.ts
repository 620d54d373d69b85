// What the trees of a fit share: the ranked table, the targets and the limits. A kernel calls `readPlan` first;
// the variables belong to its own thread.
//
// Column j has a rank for each row (u16 in a table of few rows, else i32), and a run of rows + 1 values: the
// distinct ones in ascending order, then NaN. A rank is an index into that run, so a missing value ranks last.
import { atF64, atI32, atU16, getF64, getI32, getU16 } from '../machine/memory';
import { addressIn, countIn } from '../words';

export enum Criterion {
  squaredError,
  gini,
  entropy,
  error,
}

export enum Table {
  rows,
  ranks,
  values,
  /** For each column, the rank of a missing value, as i32. */
  missingRanks,
  /** For each column, the rows in order of rank, as i32; or 0 where these are not kept. */
  orders,
}

export enum Plan {
  table,
  cols,
  /** Each row's class as i32, or its number, at most 1/4 in size, as f64. */
  targets,
  /** 0 for regression. */
  classes,
  criterion,
  /** 1 to try one random threshold for each feature, 0 to try all. */
  isRandom,
  maxFeatures,
  maxDepth,
  minSplit,
  minLeaf,
  /** The least share of a tree's weight in a leaf. */
  minLeafShare,
  minGain,
  /** k ln k for the whole numbers below TABULATED_LOGS; only entropy has it. */
  logs,
}

export const MOST_NARROW_ROWS: i32 = 65_535;
export const TABULATED_LOGS: i32 = 16_384;

export let rows: i32 = 0;
let ranks: usize = 0;
let values: usize = 0;
export let missingRanks: usize = 0;
export let orders: usize = 0;

export let cols: i32 = 0;
export let targets: usize = 0;
export let classes: i32 = 0;
export let criterion: i32 = 0;
export let isRandom = false;
export let maxFeatures: i32 = 0;
export let maxDepth: i32 = 0;
export let minSplit: i32 = 0;
export let minLeaf: i32 = 0;
export let minLeafShare: f64 = 0;
export let minGain: f64 = 0;
export let logs: usize = 0;

export function readTable(table: usize): void {
  rows = countIn(table, Table.rows);
  ranks = addressIn(table, Table.ranks);
  values = addressIn(table, Table.values);
  missingRanks = addressIn(table, Table.missingRanks);
  orders = addressIn(table, Table.orders);
}

export function readPlan(plan: usize): void {
  readTable(<usize>getF64(plan, Plan.table));
  cols = <i32>getF64(plan, Plan.cols);
  targets = <usize>getF64(plan, Plan.targets);
  classes = <i32>getF64(plan, Plan.classes);
  criterion = <i32>getF64(plan, Plan.criterion);
  isRandom = getF64(plan, Plan.isRandom) != 0;
  maxFeatures = <i32>getF64(plan, Plan.maxFeatures);
  maxDepth = <i32>getF64(plan, Plan.maxDepth);
  minSplit = <i32>getF64(plan, Plan.minSplit);
  minLeaf = <i32>getF64(plan, Plan.minLeaf);
  minLeafShare = getF64(plan, Plan.minLeafShare);
  minGain = getF64(plan, Plan.minGain);
  logs = <usize>getF64(plan, Plan.logs);
}

export function hasNarrowRanks(): boolean {
  return rows <= MOST_NARROW_ROWS;
}

export function ranksOf(column: i32): usize {
  return hasNarrowRanks() ? atU16(ranks, column * rows) : atI32(ranks, column * rows);
}

export function rankAt(column: usize, isNarrow: boolean, row: i32): i32 {
  return isNarrow ? getU16(column, row) : getI32(column, row);
}

export function valuesOf(column: i32): usize {
  return atF64(values, column * (rows + 1));
}
