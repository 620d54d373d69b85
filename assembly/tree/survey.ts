// What the search of every feature needs to know of a node, gathered once: each row's weight, as a share of the
// node's, and its label. The label is the row's class, numbered among those present, or its moment: its weight
// times its distance from the node's mean. Gini impurity of two classes is twice the variance of a 0 or 1, so such
// a node has moments too, and they are the faster to search.
import { sumSides } from '../machine/keys';
import { addF64, atF64, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { clear } from '../machine/vector';
import { addressIn } from '../words';
import { Measure, membersOf, Node, rowCount, Tree } from './growing';
import { classes, cols, Criterion, criterion, targets } from './plan';

/** The i32 fields at the start of a survey. */
export enum Survey {
  /** The classes that the labels name; 0 when they are moments. */
  classes,
  /** 1 where the weights are whole numbers. */
  isWhole,
}

/** The f64 fields, which follow them. */
export enum SurveyMeasure {
  /** The sum of the weights. */
  weight = 1,
  /** Turns a gain in the units of the labels into a grade. */
  gradeScale,
  end,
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
/** The weight of each class that the labels name. */
export let classWeights: usize = 0;
let localClasses: usize = 0;

/** The f64 in a survey of up to `capacity` rows. */
export function surveySize(capacity: i32): i32 {
  return <i32>SurveyMeasure.end + 2 * capacity + 2 * classes + cols + 4;
}

export function useSurvey(address: usize, capacity: i32): void {
  survey = address;
  classWeights = atF64(address, SurveyMeasure.end);
  localClasses = atF64(classWeights, classes);
  features = atF64(localClasses, classes);
  rowWeights = atF64(features, cols);
  rowLabels = atF64(rowWeights, capacity);
}

/** Records the node's weight and impurity. Returns whether its targets differ; only then is the survey complete. */
export function surveyNode(tree: usize, node: usize, willSearch: boolean): boolean {
  const members = membersOf(tree, node);
  const weights = addressIn(tree, Tree.weights);
  if (classes == 0) return surveyNumbers(node, members, weights);
  const present = weighClasses(node, members, weights);
  if (getF64(node, Measure.impurity) == 0) return false;
  if (!willSearch) return true;
  if (present == 2 && criterion == <i32>Criterion.gini) labelTwoClasses(node);
  else labelClasses(node, present, getI32(tree, Tree.hasWholeWeights));
  return true;
}

function describeLabels(labelled: i32, isWhole: i32, weight: f64, impurity: f64): void {
  setI32(survey, Survey.classes, labelled);
  setI32(survey, Survey.isWhole, isWhole);
  setF64(survey, SurveyMeasure.weight, weight);
  setF64(survey, SurveyMeasure.gradeScale, TOP_GRADE / (weight * impurity));
}

/** A factor that gives a positive x a finite reciprocal. Multiplying by both is much faster than dividing. */
function liftOf(x: f64): f64 {
  return x < 1e-200 ? 1e200 : 1;
}

/** Distances are taken from one of the targets and divided by their sum, so offsets and units cost no precision. */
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
    reach += Math.abs(distance);
  }
  setF64(node, Measure.weight, total);
  setF64(node, Measure.impurity, 0);
  if (reach == 0) return false;

  const mean = sum / total;
  const weightLift = liftOf(total);
  const perWeight = 1 / (total * weightLift);
  const reachLift = liftOf(reach);
  const perReach = 1 / (reach * reachLift);
  let variance: f64 = 0;
  for (let i = 0; i < n; i++) {
    const share = getF64(shares, i) * weightLift * perWeight;
    const distance = (getF64(moments, i) - mean) * reachLift * perReach;
    setF64(shares, i, share);
    setF64(moments, i, share * distance);
    variance += share * distance * distance;
  }
  setF64(node, Measure.impurity, variance * reach * reach);
  describeLabels(0, 0, 1, variance);
  return variance > 1e-290;
}

/** Moves the weights of the classes present to the front of `classWeights`, and returns how many they are. */
function weighClasses(node: usize, members: usize, weights: usize): i32 {
  const n = rowCount(node);
  const totals = classWeights;
  const shares = rowWeights;
  const labels = rowLabels;
  const codes = targets;
  const firstCode = getI32(codes, getI32(members, 0));
  let differing = 0;
  let total: f64 = 0;
  for (let i = 0; i < n; i++) {
    const row = getI32(members, i);
    const weight = getF64(weights, row);
    const code = getI32(codes, row);
    setF64(shares, i, weight);
    setI32(labels, i, code);
    total += weight;
    differing |= code ^ firstCode;
  }
  setI32(node, Node.feature, firstCode);
  setF64(node, Measure.weight, total);
  setF64(node, Measure.impurity, 0);
  if (differing == 0) return 1;

  if (classes == 2) {
    sumSides(labels, n, 0, shares, totals);
  } else {
    clear(totals, classes);
    for (let i = 0; i < n; i++) addF64(totals, getI32(labels, i), getF64(shares, i));
  }
  let present = 0;
  for (let code = 0, count = classes, places = localClasses; code < count; code++) {
    const weight = getF64(totals, code);
    setI32(places, code, present);
    setF64(totals, present, weight);
    present += weight > 0 ? 1 : 0;
  }
  const impurity = classImpurity(present);
  if (impurity > LEAST_IMPURITY) setF64(node, Measure.impurity, impurity);
  else setI32(node, Node.feature, heaviestCode(n));
  return present;
}

/** Where one class has all but a trace of the weight, it has the heaviest row. */
function heaviestCode(n: i32): i32 {
  let heaviest = 0;
  for (let i = 1; i < n; i++) if (getF64(rowWeights, i) > getF64(rowWeights, heaviest)) heaviest = i;
  return getI32(rowLabels, heaviest);
}

/** Entropy is in nats. */
function classImpurity(present: i32): f64 {
  let impurity: f64 = criterion == <i32>Criterion.error ? 1 : 0;
  let sum: f64 = 0;
  for (let k = 0; k < present; k++) sum += getF64(classWeights, k);
  for (let k = 0; k < present; k++) {
    const share = getF64(classWeights, k) / sum;
    if (criterion == <i32>Criterion.gini) impurity += share * (1 - share);
    else if (criterion == <i32>Criterion.error) impurity = Math.min(impurity, 1 - share);
    else if (share > 0) impurity -= share * Math.log(share);
  }
  return impurity;
}

function labelTwoClasses(node: usize): void {
  const shares = rowWeights;
  const labels = rowLabels;
  const places = localClasses;
  const total = getF64(node, Measure.weight);
  const lift = liftOf(total);
  const perWeight = 1 / (total * lift);
  // Each class's distance from the mean takes the place of its weight.
  const distances = classWeights;
  const second = getF64(distances, 1) / total;
  setF64(distances, 1, getF64(distances, 0) / total);
  setF64(distances, 0, -second);
  // Backwards, since a moment takes the room of two classes.
  for (let i = rowCount(node) - 1; i >= 0; i--) {
    const share = getF64(shares, i) * lift * perWeight;
    setF64(shares, i, share);
    setF64(labels, i, share * getF64(distances, getI32(places, getI32(labels, i))));
  }
  describeLabels(0, 0, 1, getF64(node, Measure.impurity) / 2);
}

/** Whole weights stay as they are. */
function labelClasses(node: usize, present: i32, isWhole: i32): void {
  const n = rowCount(node);
  const labels = rowLabels;
  const places = localClasses;
  const total = getF64(node, Measure.weight);
  if (present < classes) for (let i = 0; i < n; i++) setI32(labels, i, getI32(places, getI32(labels, i)));
  describeLabels(present, isWhole, isWhole != 0 ? total : 1, getF64(node, Measure.impurity));
  if (isWhole != 0) return;
  for (let i = 0; i < n; i++) setF64(rowWeights, i, getF64(rowWeights, i) / total);
  for (let k = 0; k < present; k++) setF64(classWeights, k, getF64(classWeights, k) / total);
}
