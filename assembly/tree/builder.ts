// Grows trees (CART: Breiman, Friedman, Olshen and Stone 1984) in short steps that any thread can take.
// A node's random draws come from its own seed, so a tree is the same however its nodes were shared out.
import { claim, randomWord } from '../machine/keys';
import { atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import {
  following,
  Measure,
  membersOf,
  Missing,
  Node,
  NODE_VALUES,
  rowCount,
  setAddress,
  startNode,
  Tree,
} from './growing';
import { adoptBetter, Best, best, BestMeasure, forgetBest, laneSize, spare, useLane } from './lane';
import {
  cols,
  hasNarrowRanks,
  isRandom,
  maxDepth,
  maxFeatures,
  minGain,
  minLeaf,
  minSplit,
  missingRanks,
  rankAt,
  ranksOf,
  readPlan,
  rows,
} from './plan';
import { drawRows, randomBelow } from './sample';
import { searchFeature } from './splitter';
import { features, surveyNode, surveySize, TOP_GRADE, useSurvey } from './survey';

/** What searching a feature costs besides its rows, in rows. */
const FEATURE_OVERHEAD: i32 = 16;

/** The square of a smaller sum is exact. */
const MOST_WHOLE_WEIGHT: i32 = 1 << 26;

/** The f64 of scratch for a survey and for a lane, for nodes of up to `capacity` rows. */
export function treeSurveySize(plan: usize, capacity: i32): i32 {
  readPlan(plan);
  return surveySize(capacity);
}

export function treeLaneSize(plan: usize, capacity: i32): i32 {
  readPlan(plan);
  return laneSize(capacity);
}

/** Lists the rows of each tree in `trees` under its root. Unless `draws` is 0, it first draws their weights. */
export function plantTrees(
  from: i32,
  to: i32,
  trees: usize,
  plan: usize,
  draws: i32,
  cumulative: usize,
): void {
  readPlan(plan);
  for (let t = from; t < to; t++) {
    const tree = addressIn(trees, t);
    const members = addressIn(tree, Tree.members);
    const weights = addressIn(tree, Tree.weights);
    const seed = getI32(following(tree), Node.seed);
    if (draws > 0) drawRows(weights, rows, draws, seed, cumulative);
    let count = 0;
    for (let row = 0; row < rows; row++) {
      setI32(members, count, row);
      count += getF64(weights, row) > 0 ? 1 : 0;
    }
    startNode(following(tree), 0, count, 0, randomWord(seed, -1));
    setI32(tree, Tree.nodeCount, 1);
    setI32(tree, Tree.hasWholeWeights, (draws > 0 ? draws < MOST_WHOLE_WEIGHT : areWhole(weights)) ? 1 : 0);
  }
}

function areWhole(weights: usize): boolean {
  let total: f64 = 0;
  for (let row = 0; row < rows; row++) {
    if (Math.floor(getF64(weights, row)) != getF64(weights, row)) return false;
    total += getF64(weights, row);
  }
  return total < <f64>MOST_WHOLE_WEIGHT;
}

/**
 * `open` holds pairs of a tree and one of its nodes. Each node is grown, depth first, until about `budget` ranks
 * have been read, and is replaced by the first of a list of its descendants that are still open, or by 0.
 */
export function growNodes(
  from: i32,
  to: i32,
  scratch: usize,
  plan: usize,
  capacity: i32,
  open: usize,
  budget: f64,
): void {
  readPlan(plan);
  useSurvey(scratch, capacity);
  useLane(atF64(scratch, surveySize(capacity)), capacity);
  listFeatures();
  for (let item = from; item < to; item++) {
    const tree = addressIn(open, 2 * item);
    let node = addressIn(open, 2 * item + 1);
    setI32(node, Node.next, 0);
    for (let spent: f64 = 0; node != 0 && spent <= budget;) {
      spent += <f64>(rowCount(node) + FEATURE_OVERHEAD) * <f64>(1 + growNode(tree, node));
      const rest = addressIn(node, Node.next);
      const left = addressIn(node, Node.left);
      if (left != 0) setAddress(following(left), Node.next, rest);
      node = left != 0 ? left : rest;
    }
    setAddress(open, 2 * item + 1, node);
  }
}

/** A node tries `maxFeatures`, and more while none of them varies. Nothing can beat a split that leaves no impurity. */
function wantsFeature(drawn: i32): boolean {
  return drawn < maxFeatures
    ? getF64(best, BestMeasure.grade) < TOP_GRADE
    : getI32(best, Best.sawVariation) == 0;
}

/** Returns how many features were searched. */
function growNode(tree: usize, node: usize): i32 {
  if (!isWorthSearching(tree, node)) return 0;
  forgetBest();
  let drawn = 0;
  for (; drawn < cols && wantsFeature(drawn); drawn++) {
    swapFeature(node, drawn);
    searchFeature(tree, node, getI32(features, drawn));
  }
  for (let k = drawn - 1; k >= 0; k--) swapFeature(node, k);
  splitAtBest(tree, node);
  return drawn;
}

function isWorthSearching(tree: usize, node: usize): boolean {
  const n = rowCount(node);
  const maySplit = getI32(node, Node.depth) < maxDepth && n >= minSplit && n >> 1 >= minLeaf;
  return surveyNode(tree, node, maySplit) && maySplit;
}

function listFeatures(): void {
  for (let j = 0; j < cols; j++) setI32(features, j, j);
}

/** Step k of the node's Fisher-Yates shuffle. Taking it again undoes it. */
function swapFeature(node: usize, k: i32): void {
  const other = k + randomBelow(getI32(node, Node.seed), k, cols - k);
  const feature = getI32(features, other);
  setI32(features, other, getI32(features, k));
  setI32(features, k, feature);
}

function splitAtBest(tree: usize, node: usize): void {
  const grade = getF64(best, BestMeasure.grade);
  const share = getF64(node, Measure.weight) / getF64(following(tree), Measure.weight);
  const gainOfGrade = (share * getF64(node, Measure.impurity)) / TOP_GRADE;
  if (grade < 0 || (grade + 1) * gainOfGrade < minGain) return;

  const left = atF64(following(tree), NODE_VALUES * claim(atI32(tree, Tree.nodeCount), 2));
  setAddress(node, Node.left, left);
  setI32(node, Node.feature, getI32(best, Best.feature));
  setI32(node, Node.missing, getI32(best, Best.missing));
  const threshold = atF64(node, Measure.threshold);
  setI32(threshold, 0, getI32(best, Best.lastLeft));
  setI32(threshold, 1, getI32(best, Best.firstRight));
  if (isRandom) setF64(threshold, 0, getF64(best, BestMeasure.threshold));
  setF64(node, Measure.gain, grade * gainOfGrade);

  const start = getI32(node, Node.start);
  const middle = start + partition(membersOf(tree, node), node);
  const depth = getI32(node, Node.depth) + 1;
  const seed = getI32(node, Node.seed);
  startNode(left, start, middle, depth, randomWord(seed, -1));
  startNode(following(left), middle, getI32(node, Node.end), depth, randomWord(seed, -2));
  setAddress(left, Node.next, following(left));
}

/** Moves the rows that go left to the front, keeping each side in order, and returns their number. */
function partition(members: usize, node: usize): i32 {
  const n = rowCount(node);
  const feature = getI32(node, Node.feature);
  const ranks = ranksOf(feature);
  const isNarrow = hasNarrowRanks();
  const lastLeft = getI32(best, Best.lastLeft);
  const alsoLeft = getI32(node, Node.missing) == <i32>Missing.left ? getI32(missingRanks, feature) : -1;
  const rights = spare;
  let left = 0;
  for (let i = 0; i < n; i++) {
    const row = getI32(members, i);
    const rank = rankAt(ranks, isNarrow, row);
    setI32(members, left, row);
    setI32(rights, i - left, row);
    left += (rank <= lastLeft ? 1 : 0) | (rank == alsoLeft ? 1 : 0);
  }
  for (let i = left; i < n; i++) setI32(members, i, getI32(rights, i - left));
  return left;
}

// A large node is grown in three steps, so that threads can share its features. They have one survey and a lane
// each; the first lane gathers the best of the others.

/** The fields of the record that describes the search of a large node. */
export enum Search {
  plan,
  tree,
  node,
  survey,
  lanes,
  /** The f64 from one lane to the next. */
  laneStep,
}

function enterSearch(search: usize, lane: i32): void {
  const capacity = rowCount(addressIn(search, Search.node));
  readPlan(addressIn(search, Search.plan));
  useSurvey(addressIn(search, Search.survey), capacity);
  useLane(atF64(addressIn(search, Search.lanes), lane * countIn(search, Search.laneStep)), capacity);
}

/** Returns 0 where the node is a leaf. */
export function openLargeNode(search: usize): i32 {
  const node = addressIn(search, Search.node);
  enterSearch(search, 0);
  if (!isWorthSearching(addressIn(search, Search.tree), node)) return 0;
  forgetBest();
  listFeatures();
  for (let k = 0; k < cols; k++) swapFeature(node, k);
  return 1;
}

/** The lanes [from, to) search `each` of the node's features [first, end). */
export function searchLargeNode(from: i32, to: i32, search: usize, first: i32, end: i32, each: i32): void {
  for (let lane = from; lane < to; lane++) {
    enterSearch(search, lane);
    if (lane > 0) forgetBest();
    for (let k = first + lane * each; k < end && k < first + (lane + 1) * each; k++)
      searchFeature(addressIn(search, Search.tree), addressIn(search, Search.node), getI32(features, k));
  }
}

/** Returns 0 while no feature has varied. */
export function mergeLargeNode(search: usize, lanes: i32): i32 {
  enterSearch(search, 0);
  for (let lane = 1; lane < lanes; lane++) adoptBetter(atF64(best, lane * countIn(search, Search.laneStep)));
  return getI32(best, Best.sawVariation);
}

export function splitLargeNode(search: usize): void {
  enterSearch(search, 0);
  splitAtBest(addressIn(search, Search.tree), addressIn(search, Search.node));
}
