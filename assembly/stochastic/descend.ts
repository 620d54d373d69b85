// Stochastic gradient descent for linear models: for each row in turn, w ← w − η (loss′ x + ∇penalty).
// Each step depends on the last, so threads share out the hyperplanes and not the rows.
/* eslint-disable @typescript-eslint/no-unsafe-enum-assignment -- a record holds its enums as numbers */
import { exp, log1p } from '../machine/exp';
import { lesser } from '../machine/integer';
import { addF64, atF64, atI32, getF64, getI32, setF64 } from '../machine/memory';
import { scale } from '../machine/vector';
import { columnsFrom, rowDot, rowStart } from '../sparse/rows';
import { weightOf } from '../table/standardize';
import { curvatureOf, Loss, rowLoss } from './losses';
import { Course, courseAddress, Learner, learnerAddress, StepRule } from './records';
import { addToAverage, decayWeights, moveWeights, shrinkWeights } from './weights';

/** The `growth` of a descent that has blown up: its error would have been multiplied by a million. */
export const BLOWN_UP: f64 = 13.8;
/** What each stable step takes off `growth`, so that rare outliers and a hasty start are forgiven. */
const RECOVERY: f64 = 0.1;

const LOOK_AHEAD = 32;
/** Values in a line of the cache. */
const LINE_VALUES = 8;

/** out = (1 + t / horizon)^−power, for the n steps t from `taken` on. */
export function sgdDecays(out: usize, n: i32, taken: f64, horizon: f64, power: f64): void {
  for (let i = 0; i < n; i++) setF64(out, i, (taken + i) / horizon);
  log1p(out, out, n);
  scale(-power, out, out, n);
  exp(out, out, n);
}

/** A settled learner's scores of the rows order[from, to), into the same places of `out`. */
export function sgdScores(from: i32, to: i32, course: usize, learner: usize, order: usize, out: usize): void {
  const cols = <i32>getF64(course, Course.cols);
  const data = courseAddress(course, Course.data);
  const indices = courseAddress(course, Course.indices);
  const indptr = courseAddress(course, Course.indptr);
  const weights = learnerAddress(learner, Learner.weights);
  for (let i = from; i < to; i++) {
    const start = rowStart(indptr, cols, getI32(order, i));
    const n = rowStart(indptr, cols, getI32(order, i) + 1) - start;
    setF64(
      out,
      i,
      rowDot(atF64(data, start), columnsFrom(indices, start), n, weights) + getF64(weights, cols),
    );
  }
}

/** Each active learner in [from, to) steps on the rows order[0, n), at its rate times their `decays`. */
export function sgdSteps(
  from: i32,
  to: i32,
  course: usize,
  order: usize,
  n: i32,
  decays: usize,
  taken: f64,
): void {
  for (let k = from; k < to; k++) {
    const learner = atF64(
      courseAddress(course, Course.learners),
      k * <i32>getF64(course, Course.learnerStep),
    );
    if (getF64(learner, Learner.isActive) == 1) stepOnRows(course, learner, order, n, decays, taken);
  }
}

/** Records are read before the loop: turning their fields into addresses costs as much as a short row. */
function stepOnRows(
  course: usize,
  learner: usize,
  order: usize,
  count: i32,
  decays: usize,
  taken: f64,
): void {
  const cols = <i32>getF64(course, Course.cols);
  const data = courseAddress(course, Course.data);
  const indices = courseAddress(course, Course.indices);
  const indptr = courseAddress(course, Course.indptr);
  const targets = courseAddress(course, Course.targets);
  const positiveWeights = courseAddress(course, Course.positiveWeights);
  const otherWeights = courseAddress(course, Course.otherWeights);
  const squaredLengths = courseAddress(course, Course.squaredLengths);
  const kind = <Loss>(<i32>getF64(course, Course.loss));
  const rule = <StepRule>(<i32>getF64(course, Course.stepRule));
  const weights = learnerAddress(learner, Learner.weights);
  const spare = atF64(learner, Learner.spare);
  for (let i = 0; i < count; i++) {
    if (i % LOOK_AHEAD == 0) fetchRows(course, atI32(order, i), lesser(LOOK_AHEAD, count - i), spare);
    const row = getI32(order, i);
    const start = rowStart(indptr, cols, row);
    const n = rowStart(indptr, cols, row + 1) - start;
    const values = atF64(data, start);
    const columns = columnsFrom(indices, start);
    const positive = getF64(learner, Learner.positive);
    const isPositive = getF64(targets, row) == positive ? 1 : 0;
    const y = positive < 0 ? getF64(targets, row) : <f64>(2 * isPositive - 1);
    const weight = weightOf(isPositive == 1 ? positiveWeights : otherWeights, row);
    const rate = getF64(learner, Learner.rate) * getF64(decays, i);

    const score =
      getF64(learner, Learner.scale) * rowDot(values, columns, n, weights) + getF64(weights, cols);
    const loss = rowLoss(kind, score, y, getF64(course, Course.epsilon), spare);
    const slope = getF64(spare, 0);
    addF64(learner, Learner.lossSum, weight * loss);
    addF64(learner, Learner.weightSum, weight);
    decayWeights(learner, cols, 1 - rate * getF64(course, Course.l2));
    if (slope != 0) {
      let length = rate * weight;
      if (rule != StepRule.gradient)
        length = weight * passiveAggressiveRate(rule, rate, loss, getF64(squaredLengths, row));
      else if (curvatureOf(kind) > 0)
        length = cutShort(course, learner, length, curvatureOf(kind), getF64(squaredLengths, row));
      moveWeights(learner, weights, -slope * length, values, columns, n);
      addF64(weights, cols, -slope * length * getF64(course, Course.fitIntercept));
    }
    if (getF64(course, Course.l1) > 0)
      shrinkWeights(learner, cols, rate * getF64(course, Course.l1), columns, n);
    if (taken + i + 1 >= getF64(course, Course.averageFrom)) addToAverage(learner, cols);
  }
}

/**
 * Reads the coming rows (of a dense one, its ends) and their targets, since Wasm has no prefetch: here the cache
 * misses of shuffled rows overlap, where between steps each would be waited for.
 */
function fetchRows(course: usize, order: usize, count: i32, sink: usize): void {
  const cols = <i32>getF64(course, Course.cols);
  const data = courseAddress(course, Course.data);
  const indices = courseAddress(course, Course.indices);
  const indptr = courseAddress(course, Course.indptr);
  const targets = courseAddress(course, Course.targets);
  let sum: f64 = 0;
  for (let i = 0; i < count; i++) {
    const row = getI32(order, i);
    const start = rowStart(indptr, cols, row);
    const end = rowStart(indptr, cols, row + 1);
    if (end == start) continue;
    sum += getF64(data, start) + getF64(data, end - 1) + getF64(targets, row);
    if (indices == 0) continue;
    for (let k = start; k < end; k += LINE_VALUES) sum += getF64(data, k) + getI32(indices, k);
    sum += getI32(indices, end - 1);
  }
  setF64(sink, 0, sum);
}

/** After Crammer and others (2006), with `aggressiveness` as their C. */
function passiveAggressiveRate(rule: StepRule, aggressiveness: f64, loss: f64, squaredLength: f64): f64 {
  if (rule == StepRule.pa2) return loss / (squaredLength + 0.5 / aggressiveness);
  return squaredLength == 0 ? 0 : Math.min(aggressiveness, loss / squaredLength);
}

/** The length of a step on a quadratic loss. One that would overshoot stops at the minimum for its row. */
function cutShort(course: usize, learner: usize, length: f64, curvature: f64, squaredLength: f64): f64 {
  const reach = length * curvature * (squaredLength + getF64(course, Course.fitIntercept));
  recordReach(learner, reach);
  return reach > getF64(course, Course.mostReach) ? length / reach : length;
}

/** A whole step multiplies its row's error by |1 − reach|. */
function recordReach(learner: usize, reach: f64): void {
  const growth = getF64(learner, Learner.growth);
  if (reach > 2) {
    const spare = atF64(learner, Learner.spare);
    setF64(spare, 0, Math.min(reach - 2, 1e30));
    log1p(spare, spare, 1);
    setF64(learner, Learner.growth, Math.min(growth + getF64(spare, 0), 2 * BLOWN_UP));
  } else if (growth > 0) {
    setF64(learner, Learner.growth, Math.max(growth - RECOVERY, 0));
  }
}
