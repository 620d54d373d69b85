// The search of one feature of a surveyed node. The ranks of the node's rows become the lane's keys, the keys
// become a sequence of items, and the criterion picks a cut of that. Nothing is kept sorted between nodes, so
// a tree needs memory for its rows alone, and a feature that a node does not draw costs it nothing.
import { keyRange } from '../machine/keys';
import { atF64, atI32, getF64, getI32, getU16, setF64, setI32 } from '../machine/memory';
import { cutClasses, cutMoments } from './criteria';
import { following, Measure, membersOf, Missing, Node, rowCount } from './growing';
import { fillCells } from './histogram';
import {
  Best,
  best,
  cellCounts,
  cellKeys,
  cellLabels,
  cellWeights,
  keys,
  MOST_CELLS,
  order,
  range,
  spare,
} from './lane';
import {
  cols,
  hasNarrowRanks,
  isRandom,
  minLeaf,
  minLeafShare,
  missingRanks,
  orders,
  ranksOf,
  rows,
  valuesOf,
} from './plan';
import { firstAbove, randomShare } from './sample';
import { sortKeys } from './sort';
import { rowLabels, rowWeights, Survey, survey } from './survey';

/** Makes the feature's best split the lane's, if it is better than the one there. */
export function searchFeature(tree: usize, node: usize, feature: i32): void {
  const n = rowCount(node);
  gatherKeys(ranksOf(feature), membersOf(tree, node), n);
  keyRange(keys, n, range);
  const least = getI32(range, 0);
  if (least == getI32(range, 1)) return;
  setF64(best, Best.sawVariation, 1);

  const leastWeight =
    minLeafShare == 0
      ? 0
      : ((minLeafShare * getF64(following(tree), Measure.weight)) / getF64(node, Measure.weight)) *
        getF64(survey, Survey.weight);
  const missingRank = getI32(missingRanks, feature);
  const hasMissing = getI32(range, 1) == missingRank;
  if (isRandom) {
    tryRandomCut(node, feature, hasMissing, leastWeight);
    return;
  }
  const known = orders != 0 && n == rows ? atI32(orders, feature * rows) : 0;
  if (searchKeys(n, leastWeight, known)) nameBest(feature, hasMissing ? Missing.right : Missing.unseen);
  if (!hasMissing) return;
  replaceKey(n, missingRank, least - 1);
  if (!searchKeys(n, leastWeight, 0)) return;
  nameBest(feature, Missing.left);
  if (getF64(best, Best.lastLeft) >= <f64>least) return;
  // Rounding has preferred the mirror image of parting the missing values from the rest.
  setF64(best, Best.missing, <f64>Missing.right);
  setF64(best, Best.lastLeft, <f64>(missingRank - 1));
  setF64(best, Best.firstRight, <f64>missingRank);
}

function gatherKeys(ranks: usize, members: usize, n: i32): void {
  const out = keys;
  if (hasNarrowRanks()) for (let i = 0; i < n; i++) setI32(out, i, getU16(ranks, getI32(members, i)));
  else for (let i = 0; i < n; i++) setI32(out, i, getI32(ranks, getI32(members, i)));
}

function replaceKey(n: i32, old: i32, key: i32): void {
  const held = keys;
  for (let i = 0; i < n; i++) setI32(held, i, getI32(held, i) == old ? key : getI32(held, i));
  keyRange(held, n, range);
}

function nameBest(feature: i32, missing: Missing): void {
  setF64(best, Best.feature, <f64>feature);
  setF64(best, Best.missing, <f64>missing);
}

/** Whether some cut of the lane's keys became the best. `known` lists them in order, unless it is 0. */
function searchKeys(n: i32, leastWeight: f64, known: usize): boolean {
  const least = getI32(range, 0);
  const span = getI32(range, 1) - least + 1;
  const present = <i32>getF64(survey, Survey.classes);
  const cells = <f64>span * <f64>(present == 0 ? 1 : present);
  if (cells <= <f64>MOST_CELLS && cells <= <f64>n) {
    const count = fillCells(n, least, span, present);
    return searchItems(cellKeys, cellWeights, cellLabels, minLeaf > 1 ? cellCounts : 0, count, leastWeight);
  }
  if (known == 0) sortKeys(keys, n, range, 0, order, spare);
  else for (let k = 0; k < n; k++) setI32(order, k, getI32(known, k));
  return searchItems(keys, rowWeights, rowLabels, 0, n, leastWeight);
}

/** `counts` has the rows in each item, or is 0 where one row each will do. */
function searchItems(
  ranks: usize,
  weights: usize,
  labels: usize,
  counts: usize,
  n: i32,
  leastWeight: f64,
): boolean {
  const isLimited = minLeaf > 1 || leastWeight > 0;
  const first = isLimited ? leafEdge(weights, counts, 0, n, 1, leastWeight) : 0;
  const end = isLimited ? leafEdge(weights, counts, n - 1, -1, -1, leastWeight) : n - 1;
  if (first >= end) return false;
  const cut =
    getF64(survey, Survey.classes) == 0
      ? cutMoments(ranks, weights, labels, first, end)
      : cutClasses(ranks, weights, labels, n, first, end);
  if (cut < 0) return false;
  setF64(best, Best.lastLeft, <f64>getI32(ranks, getI32(order, cut)));
  setF64(best, Best.firstRight, <f64>getI32(ranks, getI32(order, cut + 1)));
  return true;
}

/** The place of the item with which those from one end first make a leaf that is large enough. */
function leafEdge(weights: usize, counts: usize, from: i32, to: i32, step: i32, leastWeight: f64): i32 {
  let count = 0;
  let weight: f64 = 0;
  for (let k = from; k != to; k += step) {
    const item = getI32(order, k);
    count += counts == 0 ? 1 : getI32(counts, item);
    weight += getF64(weights, item);
    if (count >= minLeaf && weight >= leastWeight * (1 - 1e-12)) return k;
  }
  return to;
}

/** Extremely randomised trees (Geurts, Ernst and Wehenkel 2006): one threshold, uniform over the node's values. */
function tryRandomCut(node: usize, feature: i32, hasMissing: boolean, leastWeight: f64): void {
  const n = rowCount(node);
  const values = valuesOf(feature);
  const least = getI32(range, 0);
  if (hasMissing) replaceKey(n, getI32(missingRanks, feature), -1);
  const most = getI32(range, 1);
  const seed = getI32(node, Node.seed);
  const share = randomShare(seed, cols + 2 * feature);
  const low = getF64(values, least);
  const high = getF64(values, most);
  const drawn = (1 - share) * low + share * high;
  const threshold = least == most ? Infinity : drawn >= low && drawn < high ? drawn : low;
  const missingSide = least == most || randomShare(seed, cols + 2 * feature + 1) < 0.5 ? 1 : 0;

  const sides = keys;
  for (let i = 0; i < n; i++) {
    const key = getI32(sides, i);
    setI32(sides, i, key < 0 ? missingSide : getF64(values, key) > threshold ? 1 : 0);
  }
  setI32(range, 0, 0);
  setI32(range, 1, 1);
  if (!searchKeys(n, leastWeight, 0)) return;
  nameBest(feature, !hasMissing ? Missing.unseen : missingSide == 1 ? Missing.right : Missing.left);
  setF64(best, Best.threshold, threshold);
  const below = least == most ? 1 : firstAbove(atF64(values, least), most - least + 1, threshold);
  setF64(best, Best.lastLeft, <f64>(least + below - 1));
}

/** The threshold of the lane's best split: halfway between the node's neighbouring values, if a number is there. */
export function bestThreshold(): f64 {
  if (isRandom) return getF64(best, Best.threshold);
  const values = valuesOf(<i32>getF64(best, Best.feature));
  const low = getF64(values, <i32>getF64(best, Best.lastLeft));
  const high = getF64(values, <i32>getF64(best, Best.firstRight));
  if (high != high) return Infinity;
  const middle = low / 2 + high / 2;
  return middle >= low && middle < high ? middle : low;
}
