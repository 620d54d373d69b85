// A learner's weights, kept so that a step costs only as much as its row has stored values.
//
// The L2 penalty shrinks one common scale, and the average of the weights is a sum that is corrected only
// where they change (Bottou, 2012). The L1 penalty is a debt that a weight pays when a row next touches
// it (Tsuruoka, Tsujii and Ananiadou, 2009).
//
// A row is n `values` in the columns listed at `columns`, which is 0 for a dense row.
import { getF64, getI32, setF64 } from '../machine/memory';
import { axpy, dot, scale } from '../machine/vector';
import { Learner, learnerAddress } from './records';

/** A smaller scale would cost the sums their precision. */
const LEAST_SCALE: f64 = 1e-6;

export function increase(values: usize, i: i32, amount: f64): void {
  setF64(values, i, getF64(values, i) + amount);
}

export function scoreRow(learner: usize, cols: i32, values: usize, columns: usize, n: i32): f64 {
  const weights = learnerAddress(learner, Learner.weights);
  let sum: f64 = 0;
  if (columns == 0) sum = dot(weights, values, n);
  else for (let k = 0; k < n; k++) sum += getF64(values, k) * getF64(weights, getI32(columns, k));
  return getF64(learner, Learner.scale) * sum + getF64(weights, cols);
}

function addRow(factor: f64, values: usize, columns: usize, n: i32, target: usize): void {
  if (columns == 0) axpy(factor, values, target, n);
  else for (let k = 0; k < n; k++) increase(target, getI32(columns, k), factor * getF64(values, k));
}

/** w += factor x */
export function moveWeights(learner: usize, factor: f64, values: usize, columns: usize, n: i32): void {
  const stored = factor / getF64(learner, Learner.scale);
  addRow(stored, values, columns, n, learnerAddress(learner, Learner.weights));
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
  const common = getF64(learner, Learner.scale);
  const inverse = 1 / common;
  increase(shrinkage, cols, amount);
  const due = getF64(shrinkage, cols);
  for (let k = 0; k < n; k++) {
    const j = columns == 0 ? k : getI32(columns, k);
    const before = getF64(weights, j);
    // The signs are as good as random, so arithmetic stands in for branches: (a + |a|) / 2 is max(a, 0).
    const sign = <f64>((before > 0 ? 1 : 0) - (before < 0 ? 1 : 0));
    const left = Math.abs(before) - (due + sign * getF64(shrinkage, j)) * inverse;
    const after = 0.5 * sign * (left + Math.abs(left)) + 0;
    setF64(weights, j, after);
    increase(shrinkage, j, common * (after - before));
    if (scaleSum > 0) increase(sums, j, scaleSum * (before - after));
  }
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
