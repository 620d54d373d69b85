// What the search of every feature needs to know of a node, gathered once: each row's weight, as a share of the
// node's, and its label. The label is the row's class, numbered among those present, or its moment: its weight
// times its distance from the node's mean. Gini impurity of two classes is twice the variance of a 0 or 1, so such
// a node has moments too, and they are the faster to search.
import { atF64, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { clear } from '../machine/vector';
import { getAddress, Measure, membersOf, Node, rowCount, Tree } from './growing';
import { classes, cols, Criterion, criterion, targets } from './plan';

/** The f64 fields at the start of a survey. */
export enum Survey {
  /** The classes that the labels name; 0 when they are moments. */
  classes,
  /** The sum of the weights: 1, except that entropy keeps whole numbers whole. */
  weight,
  /** Turns a gain in the units of the labels into a grade. */
  gradeScale,
  fieldCount,
}

/**
 * A split's grade is the share of its node's impurity that it removes, in this many whole steps. Equal splits get
 * equal grades however their sums were rounded, so a tie always goes to the one that was tried first.
 */
export const TOP_GRADE: f64 = 68719476736;

/** Below this, the other classes are lost in the rounding of the heaviest. */
const LEAST_IMPURITY: f64 = 1e-15;

export let survey: usize = 0;
export let rowWeights: usize = 0;
export let rowLabels: usize = 0;
/** The columns, as i32, in the order in which a node tries them. */
export let features: usize = 0;
let classWeights: usize = 0;
let localClasses: usize = 0;

/** The f64 in a survey of up to `capacity` rows. */
export function surveySize(capacity: i32): i32 {
  return <i32>Survey.fieldCount + 2 * capacity + 2 * classes + cols;
}

export function useSurvey(address: usize, capacity: i32): void {
  survey = address;
  classWeights = atF64(address, Survey.fieldCount);
  localClasses = atF64(classWeights, classes);
  features = atF64(localClasses, classes);
  rowWeights = atF64(features, cols);
  rowLabels = atF64(rowWeights, capacity);
}

/** Records the node's weight and impurity. Returns whether its targets differ; only then is the survey complete. */
export function surveyNode(tree: usize, node: usize, willSearch: boolean): boolean {
  const members = membersOf(tree, node);
  const weights = getAddress(tree, Tree.weights);
  if (classes == 0) return surveyNumbers(node, members, weights);
  const present = weighClasses(node, members, weights);
  if (getF64(node, Measure.impurity) == 0) return false;
  if (willSearch) labelClasses(node, present);
  return true;
}

function describeLabels(labelled: i32, weight: f64, impurity: f64): void {
  setF64(survey, Survey.classes, <f64>labelled);
  setF64(survey, Survey.weight, weight);
  setF64(survey, Survey.gradeScale, TOP_GRADE / impurity);
}

/** Distances are taken from one of the targets and divided by the largest, so offsets and units cost no precision. */
function surveyNumbers(node: usize, members: usize, weights: usize): boolean {
  const n = rowCount(node);
  const shares = rowWeights;
  const moments = rowLabels;
  const origin = getF64(targets, getI32(members, 0));
  let total: f64 = 0;
  let sum: f64 = 0;
  let reach: f64 = 0;
  for (let i = 0; i < n; i++) {
    const row = getI32(members, i);
    const weight = getF64(weights, row);
    const distance = getF64(targets, row) - origin;
    setF64(shares, i, weight);
    setF64(moments, i, distance);
    total += weight;
    sum += weight * distance;
    if (Math.abs(distance) > reach) reach = Math.abs(distance);
  }
  setF64(node, Measure.weight, total);
  setF64(node, Measure.impurity, 0);
  if (reach == 0) return false;

  const mean = sum / total;
  let variance: f64 = 0;
  for (let i = 0; i < n; i++) {
    const share = getF64(shares, i) / total;
    const distance = (getF64(moments, i) - mean) / reach;
    setF64(shares, i, share);
    setF64(moments, i, share * distance);
    variance += share * distance * distance;
  }
  setF64(node, Measure.impurity, variance * reach * reach);
  describeLabels(0, 1, variance);
  return variance > 1e-290;
}

/** Returns how many classes are present. */
function weighClasses(node: usize, members: usize, weights: usize): i32 {
  const n = rowCount(node);
  const totals = classWeights;
  clear(totals, classes);
  for (let i = 0; i < n; i++) {
    const row = getI32(members, i);
    const weight = getF64(weights, row);
    const code = getI32(targets, row);
    setF64(rowWeights, i, weight);
    setI32(rowLabels, i, code);
    setF64(totals, code, getF64(totals, code) + weight);
  }
  let present = 0;
  let total: f64 = 0;
  let heaviest = 0;
  for (let code = 0; code < classes; code++) {
    const weight = getF64(totals, code);
    setI32(localClasses, code, present);
    present += weight > 0 ? 1 : 0;
    total += weight;
    if (weight > getF64(totals, heaviest)) heaviest = code;
  }
  const impurity = present > 1 ? classImpurity(total, heaviest) : 0;
  setI32(node, Node.feature, heaviest);
  setF64(node, Measure.weight, total);
  setF64(node, Measure.impurity, impurity > LEAST_IMPURITY ? impurity : 0);
  return present;
}

/** Entropy is in nats. */
function classImpurity(total: f64, heaviest: i32): f64 {
  if (criterion == <i32>Criterion.error) return 1 - getF64(classWeights, heaviest) / total;
  let impurity: f64 = 0;
  for (let code = 0; code < classes; code++) {
    const share = getF64(classWeights, code) / total;
    if (criterion == <i32>Criterion.gini) impurity += share * (1 - share);
    else if (share > 0) impurity -= share * Math.log(share);
  }
  return impurity;
}

function labelClasses(node: usize, present: i32): void {
  const n = rowCount(node);
  const shares = rowWeights;
  const labels = rowLabels;
  const total = getF64(node, Measure.weight);
  const impurity = getF64(node, Measure.impurity);
  if (present == 2 && criterion == <i32>Criterion.gini) {
    const heaviest = getI32(node, Node.feature);
    const mean = getF64(classWeights, heaviest) / total;
    // Backwards, since a moment takes the room of two classes.
    for (let i = n - 1; i >= 0; i--) {
      const share = getF64(shares, i) / total;
      setF64(shares, i, share);
      setF64(labels, i, share * (<f64>(getI32(labels, i) == heaviest ? 1 : 0) - mean));
    }
    describeLabels(0, 1, impurity / 2);
    return;
  }
  const unit = criterion == <i32>Criterion.entropy && total >= 2 && total < 1e9 ? 1 : total;
  for (let i = 0; i < n; i++) {
    setF64(shares, i, getF64(shares, i) / unit);
    setI32(labels, i, getI32(localClasses, getI32(labels, i)));
  }
  describeLabels(present, total / unit, (impurity * total) / unit);
}
