// A learner's weights, kept so that a step costs only as much as its row has stored values.
//
// The L2 penalty shrinks one common scale, and the average of the weights is a sum that is corrected only
// where they change (Bottou, 2012). The L1 penalty is a debt that a weight pays when a row next touches
// it (Tsuruoka, Tsujii and Ananiadou, 2009).
//
// A row is n `values` in the columns listed at `columns`, which is 0 for a dense row.
import { atI32, getF64, getI32, setF64 } from '../machine/memory';
import { truncateWeights } from '../machine/truncate';
import { axpy, dot, scale } from '../machine/vector';
import { Learner, learnerAddress } from './records';

/** A smaller scale would cost the sums their precision. */
const LEAST_SCALE: f64 = 1e-6;

export function increase(values: usize, i: i32, amount: f64): void {
  setF64(values, i, getF64(values, i) + amount);
}

export function rowStart(indptr: usize, cols: i32, row: i32): i32 {
  return indptr == 0 ? row * cols : getI32(indptr, row);
}

export function columnsFrom(indices: usize, start: i32): usize {
  return indices == 0 ? 0 : atI32(indices, start);
}

export function rowDot(values: usize, columns: usize, n: i32, weights: usize): f64 {
  if (columns == 0) return dot(weights, values, n);
  let sum: f64 = 0;
  for (let k = 0; k < n; k++) sum += getF64(values, k) * getF64(weights, getI32(columns, k));
  return sum;
}

export function addRow(factor: f64, values: usize, columns: usize, n: i32, target: usize): void {
  if (columns == 0) axpy(factor, values, target, n);
  else for (let k = 0; k < n; k++) increase(target, getI32(columns, k), factor * getF64(values, k));
}

/** w += factor x */
export function moveWeights(
  learner: usize,
  weights: usize,
  factor: f64,
  values: usize,
  columns: usize,
  n: i32,
): void {
  const stored = factor / getF64(learner, Learner.scale);
  addRow(stored, values, columns, n, weights);
  const scaleSum = getF64(learner, Learner.scaleSum);
  if (scaleSum > 0) addRow(-scaleSum * stored, values, columns, n, learnerAddress(learner, Learner.sums));
}

/** w *= factor, or 0 if that is negative. */
export function decayWeights(learner: usize, cols: i32, factor: f64): void {
  setF64(learner, Learner.scale, factor > 0 ? factor * getF64(learner, Learner.scale) : 0);
  if (getF64(learner, Learner.scale) < LEAST_SCALE) sgdSettle(learner, cols);
}

/** Makes the stored weights and sums the true ones. */
export function sgdSettle(learner: usize, cols: i32): void {
  const weights = learnerAddress(learner, Learner.weights);
  const scaleSum = getF64(learner, Learner.scaleSum);
  if (scaleSum > 0) axpy(scaleSum, weights, learnerAddress(learner, Learner.sums), cols);
  scale(getF64(learner, Learner.scale), weights, weights, cols);
  setF64(learner, Learner.scale, 1);
  setF64(learner, Learner.scaleSum, 0);
}

/** Adds `amount` to what every weight is due, and moves those of the row towards 0 by what they owe. */
export function shrinkWeights(learner: usize, cols: i32, amount: f64, columns: usize, n: i32): void {
  const weights = learnerAddress(learner, Learner.weights);
  const shrinkage = learnerAddress(learner, Learner.shrinkage);
  const sums = learnerAddress(learner, Learner.sums);
  const scaleSum = getF64(learner, Learner.scaleSum);
  increase(shrinkage, cols, amount);
  const due = getF64(shrinkage, cols);
  truncateWeights(weights, shrinkage, sums, columns, n, due, getF64(learner, Learner.scale), scaleSum);
}

/** Adds the present weights and intercept to their sums. */
export function addToAverage(learner: usize, cols: i32): void {
  increase(learner, Learner.scaleSum, getF64(learner, Learner.scale));
  increase(learner, Learner.averaged, 1);
  increase(
    learnerAddress(learner, Learner.sums),
    cols,
    getF64(learnerAddress(learner, Learner.weights), cols),
  );
}
