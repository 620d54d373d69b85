// From scores to probabilities, and to the cross-entropy −log P(true class) with its gradient.
// Only negative numbers are exponentiated, so nothing overflows. `codes` holds each row's class as i32;
// `weights` has one value a row, or is 0 for equal weights; `scratch` has one value a row.
import { isBelow } from '../machine/distance';
import { exp, log1p } from '../machine/exp';
import { atF64, getF64, getI32, setF64 } from '../machine/memory';
import { scale } from '../machine/vector';
import { weightOf } from '../table/standardize';

/** z = 1 / (1 + exp(−z)) */
export function sigmoid(z: usize, n: i32): void {
  scale(-1, z, z, n);
  exp(z, z, n);
  for (let i = 0; i < n; i++) setF64(z, i, 1 / (1 + getF64(z, i)));
}

/** Returns the weighted loss of the scores z of class 1, and replaces each with weight (p − y). */
export function binaryLoss(z: usize, n: i32, codes: usize, weights: usize, scratch: usize): f64 {
  // The margin, by which the true class leads, has a loss of max(−margin, 0) + log(1 + exp(−|margin|)).
  for (let i = 0; i < n; i++) setF64(scratch, i, -Math.abs(getF64(z, i)));
  exp(scratch, scratch, n);
  let loss: f64 = 0;
  for (let i = 0; i < n; i++) {
    const sign = <f64>(2 * getI32(codes, i) - 1);
    const margin = sign * getF64(z, i);
    const odds = getF64(scratch, i);
    const weight = weightOf(weights, i);
    // Arithmetic in place of a branch, which would be mispredicted on every hard row.
    const isWrong = <f64>isBelow(margin, 0);
    loss -= weight * isWrong * margin;
    setF64(z, i, (-sign * weight * (isWrong + (1 - isWrong) * odds)) / (1 + odds));
  }
  return loss + weightedLog1p(scratch, n, weights);
}

/** Turns each row of `classes` scores into probabilities. */
export function softmaxRows(scores: usize, rows: i32, classes: i32): void {
  for (let i = 0; i < rows; i++) subtractLargest(atF64(scores, i * classes), classes);
  exp(scores, scores, rows * classes);
  for (let i = 0; i < rows; i++) {
    const row = atF64(scores, i * classes);
    const sum = total(row, classes);
    for (let j = 0; j < classes; j++) setF64(row, j, getF64(row, j) / sum);
  }
}

/** Returns the weighted loss of rows of `classes` scores, and replaces each score with weight (p − y). */
export function softmaxLoss(
  scores: usize,
  rows: i32,
  classes: i32,
  codes: usize,
  weights: usize,
  scratch: usize,
): f64 {
  let loss: f64 = 0;
  for (let i = 0; i < rows; i++) {
    const row = atF64(scores, i * classes);
    subtractLargest(row, classes);
    loss -= weightOf(weights, i) * getF64(row, getI32(codes, i));
  }
  exp(scores, scores, rows * classes);
  for (let i = 0; i < rows; i++) {
    const row = atF64(scores, i * classes);
    const sum = total(row, classes);
    const weight = weightOf(weights, i);
    setF64(scratch, i, sum - 1);
    scale(weight / sum, row, row, classes);
    setF64(row, getI32(codes, i), getF64(row, getI32(codes, i)) - weight);
  }
  return loss + weightedLog1p(scratch, rows, weights);
}

function subtractLargest(row: usize, n: i32): void {
  let largest = getF64(row, 0);
  for (let j = 1; j < n; j++) largest = Math.max(largest, getF64(row, j));
  for (let j = 0; j < n; j++) setF64(row, j, getF64(row, j) - largest);
}

function total(row: usize, n: i32): f64 {
  let sum: f64 = 0;
  for (let j = 0; j < n; j++) sum += getF64(row, j);
  return sum;
}

function weightedLog1p(x: usize, n: i32, weights: usize): f64 {
  log1p(x, x, n);
  let sum: f64 = 0;
  for (let i = 0; i < n; i++) sum += weightOf(weights, i) * getF64(x, i);
  return sum;
}
