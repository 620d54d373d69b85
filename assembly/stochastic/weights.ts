// A learner's weights, kept so that a step costs only as much as its row has stored values.
//
// The L2 penalty shrinks one common scale, and the average of the weights is a sum that is corrected only
// where they change (Bottou, 2012). The L1 penalty is a debt that a weight pays when a row next touches
// it (Tsuruoka, Tsujii and Ananiadou, 2009).
//
// Rows are as assembly/sparse/rows.ts describes them.
import { addF64, getF64, setF64 } from '../machine/memory';
import { truncateWeights } from '../machine/truncate';
import { axpy, scale } from '../machine/vector';
import { addRow } from '../sparse/rows';
import { Learner, learnerAddress } from './records';

/** A smaller scale would cost the sums their precision. */
const LEAST_SCALE: f64 = 1e-6;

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
  addF64(shrinkage, cols, amount);
  const due = getF64(shrinkage, cols);
  truncateWeights(weights, shrinkage, sums, columns, n, due, getF64(learner, Learner.scale), scaleSum);
}

/** Adds the present weights and intercept to their sums. */
export function addToAverage(learner: usize, cols: i32): void {
  addF64(learner, Learner.scaleSum, getF64(learner, Learner.scale));
  addF64(learner, Learner.averaged, 1);
  addF64(learnerAddress(learner, Learner.sums), cols, getF64(learnerAddress(learner, Learner.weights), cols));
}
