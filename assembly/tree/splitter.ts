// The search of one feature of a surveyed node. The ranks of the node's rows become the lane's keys, the keys
// become a sequence of items, and the criterion picks a cut of that. Nothing is kept sorted between nodes, so
// a tree needs memory for its rows alone, and a feature that a node does not draw costs it nothing.
import { gatherKeys, keyRange, markAbove } from '../machine/keys';
import { atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { cutClasses, cutMoments, cutWholeGini } from './criteria';
import { following, Measure, membersOf, Missing, Node, rowCount } from './growing';
import { fillCells, poolLeastRank } from './histogram';
import {
  Best,
  best,
  BestMeasure,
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
  Criterion,
  criterion,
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
import { rowLabels, rowWeights, Survey, survey, SurveyMeasure } from './survey';

/** Makes the feature's best split the lane's, if it is better than the one there. */
export function searchFeature(tree: usize, node: usize, feature: i32): void {
  const n = rowCount(node);
  gatherKeys(ranksOf(feature), hasNarrowRanks(), membersOf(tree, node), n, keys, range);
  const least = getI32(range, 0);
  if (least == getI32(range, 1)) return;
  setI32(best, Best.sawVariation, 1);

  const leastWeight =
    minLeafShare == 0
      ? 0
      : ((minLeafShare * getF64(following(tree), Measure.weight)) / getF64(node, Measure.weight)) *
        getF64(survey, SurveyMeasure.weight);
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
  if (getI32(best, Best.lastLeft) >= least) return;
  // Rounding has preferred the mirror image of parting the missing values from the rest.
  setI32(best, Best.missing, Missing.right);
  setI32(best, Best.lastLeft, missingRank - 1);
  setI32(best, Best.firstRight, missingRank);
}

function replaceKey(n: i32, old: i32, key: i32): void {
  const held = keys;
  for (let i = 0; i < n; i++) setI32(held, i, getI32(held, i) == old ? key : getI32(held, i));
  keyRange(held, n, range);
}

function nameBest(feature: i32, missing: Missing): void {
  setI32(best, Best.feature, feature);
  setI32(best, Best.missing, missing);
}

/** Whether some cut of the lane's keys became the best. `known` lists them in order, unless it is 0. */
function searchKeys(n: i32, leastWeight: f64, known: usize): boolean {
  const least = getI32(range, 0);
  const span = getI32(range, 1) - least + 1;
  const present = getI32(survey, Survey.classes);
  const cells = <f64>span * <f64>(present == 0 ? 1 : present);
  if (cells <= <f64>MOST_CELLS && cells <= <f64>n)
    return searchItems(order, true, fillCells(n, least, span, present), leastWeight);
  if (known != 0) return searchItems(known, false, n, leastWeight);
  const pooled = least == 0 && span <= rows >> 1 ? poolLeastRank(n, present) : 0;
  if (pooled != 0) {
    sortKeys(cellKeys, pooled, range, 0, order, spare);
    return searchItems(order, true, pooled, leastWeight);
  }
  sortKeys(keys, n, range, 0, order, spare);
  return searchItems(order, false, n, leastWeight);
}

/** The items are the lane's cells, or else the node's rows. */
function searchItems(items: usize, areCells: boolean, n: i32, leastWeight: f64): boolean {
  const ranks = areCells ? cellKeys : keys;
  const weights = areCells ? cellWeights : rowWeights;
  const labels = areCells ? cellLabels : rowLabels;
  let first = 0;
  let end = n - 1;
  if (minLeaf > 1 || leastWeight > 0) {
    const counts = areCells && minLeaf > 1 ? cellCounts : 0;
    first = leafEdge(items, weights, counts, 0, n, leastWeight);
    end = leafEdge(items, weights, counts, n - 1, -1, leastWeight);
  }
  if (first >= end) return false;
  let cut: i32;
  if (getI32(survey, Survey.classes) == 0) cut = cutMoments(items, ranks, weights, labels, first, end);
  else if (criterion == <i32>Criterion.gini && getI32(survey, Survey.isWhole) != 0)
    cut = cutWholeGini(items, ranks, weights, labels, first, end);
  else cut = cutClasses(items, ranks, weights, labels, n, first, end);
  if (cut < 0) return false;
  setI32(best, Best.lastLeft, getI32(ranks, getI32(items, cut)));
  setI32(best, Best.firstRight, getI32(ranks, getI32(items, cut + 1)));
  return true;
}

/** The place of the item with which those from one end first make a large enough leaf. Without `counts`, each is a row. */
function leafEdge(items: usize, weights: usize, counts: usize, from: i32, to: i32, leastWeight: f64): i32 {
  let count = 0;
  let weight: f64 = 0;
  for (let k = from; k != to; k += from < to ? 1 : -1) {
    const item = getI32(items, k);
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

  const lastLeft = least == most ? least : lastRankUpTo(threshold, values, n, least, most);
  if (hasMissing && missingSide == 1) replaceKey(n, -1, lastLeft + 1);
  markAbove(keys, n, lastLeft);
  setI32(range, 0, 0);
  setI32(range, 1, 1);
  if (!searchKeys(n, leastWeight, 0)) return;
  nameBest(feature, !hasMissing ? Missing.unseen : missingSide == 1 ? Missing.right : Missing.left);
  setF64(best, BestMeasure.threshold, threshold);
  setI32(best, Best.lastLeft, lastLeft);
}

/** A rank that parts the lane's keys as the threshold parts their values. */
function lastRankUpTo(threshold: f64, values: usize, n: i32, least: i32, most: i32): i32 {
  if (n > 24 || most - least < 32)
    return least + firstAbove(atF64(values, least), most - least + 1, threshold) - 1;
  // The cache misses of a few look-ups overlap; those of a binary search cannot.
  let last = least;
  for (let i = 0; i < n; i++) {
    const key = getI32(keys, i) < 0 ? least : getI32(keys, i);
    const ifLeft = key & -(getF64(values, key) <= threshold ? 1 : 0);
    last = ifLeft > last ? ifLeft : last;
  }
  return last;
}
