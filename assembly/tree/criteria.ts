// The best cut of a sequence of items, which are rows or the cells of a histogram. `order` lists them by
// ascending key; cut k lies after the item order[k], and counts only where the key changes there. Each search
// looks at the cuts [first, end), raises the lane's best grade if it can, and returns that cut or −1.
import { wholePart } from '../machine/keys';
import { atF64, getF64, getI32, setF64 } from '../machine/memory';
import { clear } from '../machine/vector';
import { Best, best, classSums, order, spare } from './lane';
import { Criterion, criterion, logs, TABULATED_LOGS } from './plan';
import { Survey, survey } from './survey';

/** No gain below this can beat the best grade. */
function gainToBeat(): f64 {
  return (getF64(best, Best.grade) + 0.25) / getF64(survey, Survey.gradeScale);
}

function raisesGrade(gain: f64): boolean {
  const grade = Math.floor(gain * getF64(survey, Survey.gradeScale) + 0.5);
  if (!(grade > getF64(best, Best.grade))) return false;
  setF64(best, Best.grade, grade);
  return true;
}

function keyChanges(keys: usize, cut: i32): boolean {
  return getI32(keys, getI32(order, cut)) != getI32(keys, getI32(order, cut + 1));
}

/** With a share w of the weight and moments summing to m on the left, the variance falls by m² / (w (1 − w)). */
export function cutMoments(keys: usize, weights: usize, moments: usize, first: i32, end: i32): i32 {
  const items = order;
  let weight: f64 = 0;
  let moment: f64 = 0;
  for (let k = 0; k < first; k++) {
    weight += getF64(weights, getI32(items, k));
    moment += getF64(moments, getI32(items, k));
  }
  let cut = -1;
  let bar = gainToBeat();
  for (let k = first; k < end; k++) {
    const item = getI32(items, k);
    weight += getF64(weights, item);
    moment += getF64(moments, item);
    const balance = weight * (1 - weight);
    if (moment * moment < bar * balance || !keyChanges(keys, k)) continue;
    // What is left of the weight may be lost in rounding, and must not make rounding look like a gain.
    if (!raisesGrade((moment * moment) / (balance > 1e-15 ? balance : 1e-15))) continue;
    cut = k;
    bar = gainToBeat();
  }
  return cut;
}

/**
 * A side's purity is its weight times (a constant − its impurity), so a cut gains the purities of its sides less
 * that of the whole. Each side is summed from its own end: a difference would lose the lightest rows.
 */
export function cutClasses(keys: usize, weights: usize, codes: usize, n: i32, first: i32, end: i32): i32 {
  const purities = spare;
  clear(purities, n + 1);
  addPurities(weights, codes, n - 1, -1, -1, purities);
  addPurities(weights, codes, 0, end, 1, atF64(purities, 1));
  const whole = getF64(purities, 0);
  let cut = -1;
  let bar = gainToBeat();
  for (let k = first; k < end; k++) {
    const gain = getF64(purities, k + 1) - whole;
    if ((gain < bar && bar > 0) || !keyChanges(keys, k) || !raisesGrade(gain > 0 ? gain : 0)) continue;
    cut = k;
    bar = gainToBeat();
  }
  return cut;
}

/** Adds to out[k] the purity of the items from order[from] to order[k]. */
function addPurities(weights: usize, codes: usize, from: i32, to: i32, step: i32, out: usize): void {
  const items = order;
  const sums = classSums;
  const present = <i32>getF64(survey, Survey.classes);
  const terms = atF64(sums, present);
  const kind = criterion;
  clear(sums, 2 * present);
  // Starting above 0 keeps an item whose weight has vanished from making 0 / 0.
  let total: f64 = kind == <i32>Criterion.gini ? 1e-300 : 0;
  let running: f64 = 0;
  for (let k = from; k != to; k += step) {
    const item = getI32(items, k);
    const weight = getF64(weights, item);
    const code = getI32(codes, item);
    const before = getF64(sums, code);
    const after = before + weight;
    setF64(sums, code, after);
    total += weight;
    if (kind == <i32>Criterion.gini) {
      running += weight * (before + after);
      setF64(out, k, getF64(out, k) + running / total);
    } else if (kind == <i32>Criterion.entropy) {
      const term = xLogX(after);
      running += term - getF64(terms, code);
      setF64(terms, code, term);
      setF64(out, k, getF64(out, k) + (running - xLogX(total)));
    } else {
      if (after > running) running = after;
      setF64(out, k, getF64(out, k) + running);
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
