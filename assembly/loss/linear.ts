// The loss of a linear model and its gradient, from the scores X Wᵀ onwards.
//
// Every kernel here adds into `sums`: the loss, then the gradient of each output's intercept, then scratch.
import { lesser } from '../machine/integer';
import { addF64, atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { combineRows, dotRows } from '../machine/rows';
import { scale } from '../machine/vector';
import { weightOf } from '../table/standardize';
import { binaryLoss, softmaxLoss } from './cross-entropy';
import { hingeLoss } from './hinge';

/** Rows scored at once: they are still in cache when the gradient needs them. */
export const LOSS_ROWS = 32;

export enum LossKind {
  squared,
  binary,
  softmax,
  oneVersusRest,
  hinge,
}

/** The fields of the record that describes a loss. */
export enum Loss {
  kind,
  outputs,
  /** f64 values for the squared loss, otherwise i32 class codes. */
  targets,
  weights,
  intercepts,
  /** The shape of a hinge: see hinge.ts. */
  hingeWidth,
  mostPull,
}

/** Replaces the scores of rows [from, to) with their residuals. Scratch: LOSS_ROWS + 2 outputs values. */
export function lossOfScores(from: i32, to: i32, sums: usize, scores: usize, loss: usize): void {
  const outputs = <i32>getF64(loss, Loss.outputs);
  for (let i = from; i < to; i += LOSS_ROWS)
    addLoss(i, lesser(LOSS_ROWS, to - i), sums, atF64(scores, i * outputs), loss);
}

/** One pass over a dense table for a single output. Scratch: 2 LOSS_ROWS values, and the gradient of w follows it. */
export function lossOfRows(
  from: i32,
  to: i32,
  sums: usize,
  table: usize,
  cols: i32,
  w: usize,
  loss: usize,
): void {
  const scores = atF64(sums, 2 + LOSS_ROWS);
  for (let i = from; i < to; i += LOSS_ROWS) {
    const rows = lesser(LOSS_ROWS, to - i);
    dotRows(atF64(table, i * cols), cols, rows, cols, w, scores);
    addLoss(i, rows, sums, scores, loss);
    combineRows(atF64(table, i * cols), cols, rows, cols, scores, atF64(scores, LOSS_ROWS));
  }
}

function addLoss(first: i32, rows: i32, sums: usize, scores: usize, loss: usize): void {
  const kind = <i32>getF64(loss, Loss.kind);
  const outputs = <i32>getF64(loss, Loss.outputs);
  const targets = <usize>getF64(loss, Loss.targets);
  const allWeights = <usize>getF64(loss, Loss.weights);
  const weights: usize = allWeights == 0 ? 0 : atF64(allWeights, first);
  const codes = atI32(targets, first);
  const scratch = atF64(sums, 1 + outputs);

  for (let k = 0; k < outputs; k++) {
    const intercept = getF64(<usize>getF64(loss, Loss.intercepts), k);
    for (let i = k; i < rows * outputs; i += outputs) addF64(scores, i, intercept);
  }
  let value: f64;
  if (kind == <i32>LossKind.squared) value = squaredLoss(scores, rows, atF64(targets, first), weights);
  else if (kind == <i32>LossKind.binary) value = binaryLoss(scores, rows, codes, weights, scratch);
  else if (kind == <i32>LossKind.softmax) value = softmaxLoss(scores, rows, outputs, codes, weights, scratch);
  else if (kind == <i32>LossKind.hinge)
    value = hingeLoss(
      scores,
      rows,
      outputs,
      codes,
      weights,
      getF64(loss, Loss.hingeWidth),
      getF64(loss, Loss.mostPull),
    );
  else value = oneVersusRestLoss(scores, rows, outputs, codes, weights, scratch);
  addF64(sums, 0, value);
  for (let k = 0; k < outputs; k++) {
    let sum = getF64(sums, 1 + k);
    for (let i = k; i < rows * outputs; i += outputs) sum += getF64(scores, i);
    setF64(sums, 1 + k, sum);
  }
}

function squaredLoss(scores: usize, rows: i32, targets: usize, weights: usize): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < rows; i++) {
    const error = getF64(scores, i) - getF64(targets, i);
    setF64(scores, i, weightOf(weights, i) * error);
    sum += getF64(scores, i) * error;
  }
  return sum / 2;
}

/** Each of a row's scores answers its own yes-or-no question. */
function oneVersusRestLoss(
  scores: usize,
  rows: i32,
  classes: i32,
  codes: usize,
  weights: usize,
  scratch: usize,
): f64 {
  const answers = atF64(scratch, classes);
  let sum: f64 = 0;
  for (let i = 0; i < rows; i++) {
    const row = atF64(scores, i * classes);
    for (let k = 0; k < classes; k++) setI32(answers, k, k == getI32(codes, i) ? 1 : 0);
    sum += weightOf(weights, i) * binaryLoss(row, classes, answers, 0, scratch);
    scale(weightOf(weights, i), row, row, classes);
  }
  return sum;
}

/** Row i of `out` becomes factors[i] (1, x), where x is row chosen[i] of the table. */
export function scaledRowsWithOne(
  from: i32,
  to: i32,
  table: usize,
  cols: i32,
  chosen: usize,
  factors: usize,
  out: usize,
): void {
  for (let i = from; i < to; i++) {
    setF64(out, i * (cols + 1), getF64(factors, i));
    scale(getF64(factors, i), atF64(table, getI32(chosen, i) * cols), atF64(out, i * (cols + 1) + 1), cols);
  }
}
