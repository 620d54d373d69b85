// The best cut of a sequence of items, which are rows or the cells of a histogram. `order` lists them by
// ascending key; cut k lies after the item order[k], and counts only where the key changes there. Each search
// looks at the cuts [first, end), raises the lane's best grade if it can, and returns that cut or −1.
import { wholePart } from '../machine/keys';
import { addF64, atF64, getF64, getI32, setF64 } from '../machine/memory';
import { clear } from '../machine/vector';
import { best, BestMeasure, classSums, spare } from './lane';
import { Criterion, criterion, logs, TABULATED_LOGS } from './plan';
import { classWeights, Survey, survey, SurveyMeasure, TOP_GRADE } from './survey';

/** No gain below this can beat the best grade. */
function gainToBeat(): f64 {
  return (getF64(best, BestMeasure.grade) + 0.25) / getF64(survey, SurveyMeasure.gradeScale);
}

function raisesGrade(gain: f64): boolean {
  const steps = Math.floor(gain * getF64(survey, SurveyMeasure.gradeScale) + 0.5);
  const grade = steps > TOP_GRADE ? TOP_GRADE : steps;
  if (!(grade > getF64(best, BestMeasure.grade))) return false;
  setF64(best, BestMeasure.grade, grade);
  return true;
}

function keyChanges(order: usize, keys: usize, cut: i32): boolean {
  return getI32(keys, getI32(order, cut)) != getI32(keys, getI32(order, cut + 1));
}

/** With shares l and r of the weight on the two sides, and moments summing to m on one, the variance falls by m² / (l r). */
export function cutMoments(
  order: usize,
  keys: usize,
  weights: usize,
  moments: usize,
  first: i32,
  end: i32,
): i32 {
  let left: f64 = 0;
  let right: f64 = 1;
  let moment: f64 = 0;
  let cut = -1;
  let bar = gainToBeat();
  for (let k = 0; k < end; k++) {
    // A loop of its own, with no call in it, keeps everything in registers.
    do {
      const item = getI32(order, k);
      const weight = getF64(weights, item);
      left += weight;
      right -= weight;
      moment += getF64(moments, item);
      if (moment * moment >= bar * left * right) break;
    } while (++k < end);
    if (k == end || k < first || !keyChanges(order, keys, k)) continue;
    // What is left of the weight may be lost in rounding, and must not make rounding look like a gain.
    const balance = left * right;
    if (!raisesGrade((moment * moment) / (balance > 1e-15 ? balance : 1e-15))) continue;
    cut = k;
    bar = gainToBeat();
  }
  return cut;
}

/** Gini impurity in one pass, which whole weights allow: the right side is the total less the left, exactly. */
export function cutWholeGini(
  order: usize,
  keys: usize,
  weights: usize,
  codes: usize,
  first: i32,
  end: i32,
): i32 {
  const totals = classWeights;
  const sums = classSums;
  let left: f64 = 0;
  let right = getF64(survey, SurveyMeasure.weight);
  let leftSquares: f64 = 0;
  let rightSquares: f64 = 0;
  for (let code = 0, present = getI32(survey, Survey.classes); code < present; code++) {
    setF64(sums, code, 0);
    rightSquares += getF64(totals, code) * getF64(totals, code);
  }
  const whole = rightSquares / right;
  const floor = whole * (1 - 1e-14);
  let cut = -1;
  let bar = floor + gainToBeat();
  for (let k = 0; k < end; k++) {
    let item = getI32(order, k);
    do {
      const next = getI32(order, k + 1);
      const weight = getF64(weights, item);
      const code = getI32(codes, item);
      const before = getF64(sums, code);
      const middle = before + before + weight;
      setF64(sums, code, before + weight);
      left += weight;
      right -= weight;
      leftSquares += weight * middle;
      rightSquares -= weight * (getF64(totals, code) + getF64(totals, code) - middle);
      const rises = leftSquares * right + rightSquares * left >= bar * left * right ? 1 : 0;
      // One branch for both tests: either alone is often mispredicted among equal keys.
      if ((-rises & (getI32(keys, item) ^ getI32(keys, next))) != 0) break;
      item = next;
    } while (++k < end);
    if (k == end || k < first) continue;
    const gain = leftSquares / left + rightSquares / right - whole;
    if (!raisesGrade(gain > 0 ? gain : 0)) continue;
    cut = k;
    bar = floor + gainToBeat();
  }
  return cut;
}

/**
 * A side's purity is its weight times (a constant − its impurity), so a cut gains the purities of its sides less
 * that of the whole. Each side is summed from its own end: a difference would lose the lightest rows.
 */
export function cutClasses(
  order: usize,
  keys: usize,
  weights: usize,
  codes: usize,
  n: i32,
  first: i32,
  end: i32,
): i32 {
  const purities = spare;
  clear(purities, n + 1);
  addPurities(order, weights, codes, n - 1, -1, -1, purities);
  addPurities(order, weights, codes, 0, end, 1, atF64(purities, 1));
  const whole = getF64(purities, 0);
  let cut = -1;
  let bar = gainToBeat();
  for (let k = first; k < end; k++) {
    const gain = getF64(purities, k + 1) - whole;
    if ((gain < bar && bar > 0) || !keyChanges(order, keys, k) || !raisesGrade(gain > 0 ? gain : 0)) continue;
    cut = k;
    bar = gainToBeat();
  }
  return cut;
}

/** Adds to out[k] the purity of the items from order[from] to order[k]. */
function addPurities(
  order: usize,
  weights: usize,
  codes: usize,
  from: i32,
  to: i32,
  step: i32,
  out: usize,
): void {
  const sums = classSums;
  const present = getI32(survey, Survey.classes);
  const terms = atF64(sums, present);
  const kind = criterion;
  clear(sums, 2 * present);
  // Starting above 0 keeps an item whose weight has vanished from making 0 / 0.
  let total: f64 = kind == <i32>Criterion.gini ? 1e-300 : 0;
  let running: f64 = 0;
  for (let k = from; k != to; k += step) {
    const item = getI32(order, k);
    const weight = getF64(weights, item);
    const code = getI32(codes, item);
    const before = getF64(sums, code);
    const after = before + weight;
    setF64(sums, code, after);
    total += weight;
    if (kind == <i32>Criterion.gini) {
      running += weight * (before + after);
      addF64(out, k, running / total);
    } else if (kind == <i32>Criterion.entropy) {
      const term = xLogX(after);
      running += term - getF64(terms, code);
      setF64(terms, code, term);
      addF64(out, k, running - xLogX(total));
    } else {
      if (after > running) running = after;
      addF64(out, k, running);
    }
  }
}

function xLogX(x: f64): f64 {
  const whole = wholePart(x);
  return <f64>whole == x && whole < TABULATED_LOGS ? getF64(logs, whole) : x * Math.log(x);
}

export function tabulateLogs(table: usize): void {
  setF64(table, 0, 0);
  for (let k = 1; k < TABULATED_LOGS; k++) setF64(table, k, <f64>k * Math.log(<f64>k));
}
