// The loss of the current scores, with its first and second derivatives for each row and output.
import { binaryLoss, softmaxLoss } from '../loss/cross-entropy';
import { exp } from '../machine/exp';
import { lesser } from '../machine/integer';
import { addF64, atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { scale } from '../machine/vector';
import { weightOf } from '../table/standardize';
import { addressIn, countIn } from '../words';
import { Growth } from './layout';

export enum Loss {
  crossEntropy,
  squared,
  pinball,
  poisson,
  gamma,
}

/** The fields of the record that describes a loss. The last three have `outputs` values for each row. */
export enum Objective {
  loss,
  outputs,
  /** Classes as i32, or numbers. */
  targets,
  weights,
  scores,
  gradients,
  hessians,
}

/** Rows whose several passes stay in the nearest cache. */
const BLOCK_ROWS: i32 = 256;

/** The product of two of these is still finite. */
const HUGE_ODDS: f64 = 1e100;

/** 2³⁸. A row's packed hessian is this plus its own, so one sum holds both the count of rows and their hessians. */
export const ONE_ROW: f64 = 274877906944;

function weightsFrom(objective: usize, first: i32): usize {
  const weights = addressIn(objective, Objective.weights);
  return weights == 0 ? 0 : atF64(weights, first);
}

/**
 * The commonest case, in a third of the time of `crossEntropy`. With e the odds against a row's true class, its
 * loss is log(1 + e), and one logarithm of a product serves many rows.
 */
function unweightedBinary(codes: usize, n: i32, g: usize, h: usize): f64 {
  for (let i = 0; i < n; i++) setF64(h, i, <f64>(1 - 2 * getI32(codes, i)) * getF64(g, i));
  exp(h, h, n);
  let loss: f64 = 0;
  let product: f64 = 1;
  for (let i = 0; i < n; i++) {
    let odds = getF64(h, i);
    if (odds > HUGE_ODDS || product > HUGE_ODDS) {
      loss += Math.log(product) + (odds > HUGE_ODDS ? Math.abs(getF64(g, i)) - Math.log(HUGE_ODDS) : 0);
      product = 1;
      odds = Math.min(odds, HUGE_ODDS);
    }
    const right = 1 / (1 + odds);
    product *= 1 + odds;
    setF64(g, i, <f64>(1 - 2 * getI32(codes, i)) * odds * right);
    setF64(h, i, odds * right * right);
  }
  return loss + Math.log(product);
}

/** The gradient is w (p − y), and either way the hessian w p (1 − p) follows from its size. */
function crossEntropy(objective: usize, first: i32, n: i32, g: usize, h: usize): f64 {
  const outputs = countIn(objective, Objective.outputs);
  const codes = atI32(addressIn(objective, Objective.targets), first);
  const weights = weightsFrom(objective, first);
  if (outputs == 1 && weights == 0) return unweightedBinary(codes, n, g, h);
  const loss =
    outputs == 1 ? binaryLoss(g, n, codes, weights, h) : softmaxLoss(g, n, outputs, codes, weights, h);
  for (let i = 0; i < n; i++) {
    const weight = weightOf(weights, i);
    const inverse = weight > 0 ? 1 / weight : 0;
    for (let at = i * outputs; at < (i + 1) * outputs; at++) {
      const size = Math.abs(getF64(g, at));
      setF64(h, at, size * Math.abs(1 - size * inverse));
    }
  }
  return loss;
}

/** The pinball loss has no curvature, so its trees follow the gradient alone and their leaves are set afterwards. */
function regression(objective: usize, quantile: f64, first: i32, n: i32, g: usize, h: usize): f64 {
  const kind = countIn(objective, Objective.loss);
  const targets = atF64(addressIn(objective, Objective.targets), first);
  const weights = weightsFrom(objective, first);
  if (kind >= <i32>Loss.poisson) {
    scale(kind == <i32>Loss.poisson ? 1 : -1, g, h, n);
    exp(h, h, n);
  }
  let total: f64 = 0;
  for (let i = 0; i < n; i++) {
    const score = getF64(g, i);
    const y = getF64(targets, i);
    let gradient = score - y;
    let hessian: f64 = 1;
    let loss = 0.5 * gradient * gradient;
    if (kind == <i32>Loss.pinball) {
      gradient = <f64>(score > y ? 1 : 0) - quantile;
      loss = gradient * (score - y);
    } else if (kind == <i32>Loss.poisson) {
      hessian = getF64(h, i);
      gradient = hessian - y;
      loss = hessian - y * score;
    } else if (kind == <i32>Loss.gamma) {
      hessian = y * getF64(h, i);
      gradient = 1 - hessian;
      loss = hessian + score;
    }
    const weight = weightOf(weights, i);
    setF64(g, i, weight * gradient);
    setF64(h, i, weight * hessian);
    total += weight * loss;
  }
  return total;
}

/** For the rows from `offset` on. `sums` gathers the loss, then for each output Σ |gradient| and Σ hessian. */
export function boostingGradients(
  from: i32,
  to: i32,
  sums: usize,
  objective: usize,
  quantile: f64,
  offset: i32,
): void {
  const outputs = countIn(objective, Objective.outputs);
  const isClassifier = countIn(objective, Objective.loss) == <i32>Loss.crossEntropy;
  for (let first = offset + from; first < offset + to; first += BLOCK_ROWS) {
    const n = lesser(BLOCK_ROWS, offset + to - first);
    const g = atF64(addressIn(objective, Objective.gradients), first * outputs);
    const h = atF64(addressIn(objective, Objective.hessians), first * outputs);
    scale(1, atF64(addressIn(objective, Objective.scores), first * outputs), g, n * outputs);
    const loss = isClassifier
      ? crossEntropy(objective, first, n, g, h)
      : regression(objective, quantile, first, n, g, h);
    addF64(sums, 0, loss);
    for (let k = 0; k < outputs; k++) {
      let sizes: f64 = 0;
      let hessians: f64 = 0;
      for (let at = k; at < n * outputs; at += outputs) {
        sizes += Math.abs(getF64(g, at));
        hessians += getF64(h, at);
      }
      addF64(sums, 1 + 2 * k, sizes);
      addF64(sums, 2 + 2 * k, hessians);
    }
  }
}

/**
 * Starts a tree for one output: lists the rows in order, and scales their derivatives to whole numbers. Every sum
 * of those is exact, so a histogram is the same in any order of adding, and so is one found by subtraction.
 */
export function packGradients(
  from: i32,
  to: i32,
  growth: usize,
  objective: usize,
  output: i32,
  gradientScale: f64,
  hessianScale: f64,
): void {
  const outputs = countIn(objective, Objective.outputs);
  const g = atF64(addressIn(objective, Objective.gradients), output);
  const h = atF64(addressIn(objective, Objective.hessians), output);
  const pairs = addressIn(growth, Growth.pairs);
  const order = addressIn(growth, Growth.order);
  for (let i = from; i < to; i++) {
    setF64(pairs, 2 * i, Math.floor(getF64(g, i * outputs) * gradientScale + 0.5));
    setF64(pairs, 2 * i + 1, Math.ceil(getF64(h, i * outputs) * hessianScale) + ONE_ROW);
    setI32(order, i, i);
  }
}
