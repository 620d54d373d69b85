// Stochastic gradient descent for linear models: for each row in turn, w ← w − η (loss′ x + ∇penalty).
// Each step depends on the last, so threads share out the hyperplanes and not the rows.
/* eslint-disable @typescript-eslint/no-unsafe-enum-assignment -- a record holds its enums as numbers */
import { exp, log1p } from '../machine/exp';
import { atF64, atI32, getF64, getI32, setF64 } from '../machine/memory';
import { dot, scale } from '../machine/vector';
import { Sparse } from '../sparse/products';
import { weightOf } from '../table/standardize';
import { curvatureOf, Loss, rowLoss } from './losses';
import { Course, courseAddress, Learner, learnerAddress, StepRule } from './records';
import { addToAverage, decayWeights, increase, moveWeights, scoreRow, shrinkWeights } from './weights';

/** The `growth` of a descent that has blown up: its error would have been multiplied by a million. */
export const BLOWN_UP: f64 = 13.8;
/** What each stable step takes off `growth`, so that rare outliers and a hasty start are forgiven. */
const RECOVERY: f64 = 0.1;

function rowStart(sparse: usize, row: i32): i32 {
  return getI32(<usize>getF64(sparse, Sparse.indptr), row);
}

function valuesOf(course: usize, row: i32): usize {
  const sparse = courseAddress(course, Course.sparse);
  if (sparse != 0) return atF64(<usize>getF64(sparse, Sparse.data), rowStart(sparse, row));
  return atF64(courseAddress(course, Course.table), row * <i32>getF64(course, Course.cols));
}

function columnsOf(course: usize, row: i32): usize {
  const sparse = courseAddress(course, Course.sparse);
  return sparse == 0 ? 0 : atI32(<usize>getF64(sparse, Sparse.indices), rowStart(sparse, row));
}

function lengthOf(course: usize, row: i32): i32 {
  const sparse = courseAddress(course, Course.sparse);
  return sparse == 0 ? <i32>getF64(course, Course.cols) : rowStart(sparse, row + 1) - rowStart(sparse, row);
}

export function sgdSquaredLengths(from: i32, to: i32, course: usize): void {
  for (let row = from; row < to; row++) {
    const values = valuesOf(course, row);
    setF64(courseAddress(course, Course.squaredLengths), row, dot(values, values, lengthOf(course, row)));
  }
}

/** out = (1 + t / horizon)^−power, for the n steps t from `taken` on. */
export function sgdDecays(out: usize, n: i32, taken: f64, horizon: f64, power: f64): void {
  for (let i = 0; i < n; i++) setF64(out, i, (taken + i) / horizon);
  log1p(out, out, n);
  scale(-power, out, out, n);
  exp(out, out, n);
}

/** A learner's scores of the rows order[from, to), into the same places of `out`. */
export function sgdScores(from: i32, to: i32, course: usize, learner: usize, order: usize, out: usize): void {
  const cols = <i32>getF64(course, Course.cols);
  for (let i = from; i < to; i++) {
    const row = getI32(order, i);
    setF64(
      out,
      i,
      scoreRow(learner, cols, valuesOf(course, row), columnsOf(course, row), lengthOf(course, row)),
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
  const cols = <i32>getF64(course, Course.cols);
  for (let k = from; k < to; k++) {
    const learner = atF64(
      courseAddress(course, Course.learners),
      k * <i32>getF64(course, Course.learnerStep),
    );
    if (getF64(learner, Learner.isActive) == 0) continue;
    for (let i = 0; i < n; i++) {
      step(course, learner, getI32(order, i), getF64(learner, Learner.rate) * getF64(decays, i));
      if (taken + i + 1 >= getF64(course, Course.averageFrom)) addToAverage(learner, cols);
    }
  }
}

function step(course: usize, learner: usize, row: i32, rate: f64): void {
  const cols = <i32>getF64(course, Course.cols);
  const values = valuesOf(course, row);
  const columns = columnsOf(course, row);
  const n = lengthOf(course, row);
  const positive = getF64(learner, Learner.positive);
  const target = getF64(courseAddress(course, Course.targets), row);
  const isPositive = target == positive ? 1 : 0;
  const y = positive < 0 ? target : <f64>(2 * isPositive - 1);
  const weight = weightOf(<usize>getF64(course, Course.otherWeights - isPositive), row);

  const spare = atF64(learner, Learner.spare);
  const score = scoreRow(learner, cols, values, columns, n);
  const loss = rowLoss(
    <Loss>(<i32>getF64(course, Course.loss)),
    score,
    y,
    getF64(course, Course.epsilon),
    spare,
  );
  const slope = getF64(spare, 0);
  increase(learner, Learner.lossSum, weight * loss);
  increase(learner, Learner.weightSum, weight);

  decayWeights(learner, cols, 1 - rate * getF64(course, Course.l2));
  if (slope != 0) {
    const move = -slope * stepLength(course, learner, row, rate, weight, loss);
    moveWeights(learner, move, values, columns, n);
    increase(learnerAddress(learner, Learner.weights), cols, getF64(course, Course.fitIntercept) * move);
  }
  const l1 = getF64(course, Course.l1);
  if (l1 > 0) shrinkWeights(learner, cols, rate * l1, columns, n);
}

/** What the gradient is multiplied by. A step that would overshoot stops at the minimum of its row's loss. */
function stepLength(course: usize, learner: usize, row: i32, rate: f64, weight: f64, loss: f64): f64 {
  const rule = <StepRule>(<i32>getF64(course, Course.stepRule));
  const curvature = curvatureOf(<Loss>(<i32>getF64(course, Course.loss)));
  if (rule == StepRule.gradient && curvature == 0) return rate * weight;
  const squaredLength = getF64(courseAddress(course, Course.squaredLengths), row);
  // Passive-aggressive steps (Crammer and others, 2006).
  if (rule == StepRule.pa1) return squaredLength == 0 ? 0 : weight * Math.min(rate, loss / squaredLength);
  if (rule == StepRule.pa2) return (weight * loss) / (squaredLength + 0.5 / rate);

  const reach = rate * weight * curvature * (squaredLength + getF64(course, Course.fitIntercept));
  recordReach(learner, reach);
  return reach > getF64(course, Course.mostReach) ? (rate * weight) / reach : rate * weight;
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
