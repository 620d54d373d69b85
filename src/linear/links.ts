// From a linear classifier's scores to probabilities.
import { describe, isList } from '../core/describe.js';
import { Matrix } from '../core/matrix.js';
import { InputError } from '../runtime/errors.js';

function logistic(z: number): number {
  if (typeof z !== 'number')
    throw new InputError(`sigmoid takes a number or a flat list of numbers, and got ${describe(z)}.`);
  return 1 / (1 + Math.exp(-z));
}

/**
 * The logistic function 1 / (1 + e⁻ᶻ), of a number or of each number in a list.
 *
 * @example
 * sigmoid(0); // 0.5
 */
export function sigmoid(z: number): number;
export function sigmoid(z: ArrayLike<number>): Float64Array;
export function sigmoid(z: number | ArrayLike<number>): number | Float64Array {
  return isList(z) ? Float64Array.from(z, logistic) : logistic(z);
}

/** Exact far into both tails, where the sigmoid itself rounds to 0 or 1. */
export function logSigmoid(z: number): number {
  return Math.min(z, 0) - Math.log1p(Math.exp(-Math.abs(z)));
}

/** How several scores share the probability: by softmax, or each through its own sigmoid and then in proportion. */
export type Link = 'multinomial' | 'ovr';

/** The log-probability of each class. A single column of scores is that of the second of two classes. */
export function logProbabilities(scores: Matrix, link: Link): Matrix {
  if (scores.cols === 1) return bothClasses(scores, logSigmoid);
  const { rows, cols } = scores;
  const data = link === 'ovr' ? scores.data.map(logSigmoid) : scores.data.slice();
  for (let start = 0; start < data.length; start += cols) {
    let top = start;
    for (let j = start + 1; j < start + cols; j++) if (data[j] > data[top]) top = j;
    const largest = data[top];
    let others = 0;
    for (let j = start; j < start + cols; j++) if (j !== top) others += Math.exp(data[j] - largest);
    const excess = Math.log1p(others);
    for (let j = start; j < start + cols; j++) data[j] = data[j] - largest - excess;
  }
  return new Matrix(rows, cols, data);
}

export function probabilities(scores: Matrix, link: Link): Matrix {
  if (scores.cols === 1) return bothClasses(scores, logistic);
  const { rows, cols, data } = scores;
  const result = new Matrix(rows, cols);
  const shares = result.data;
  for (let start = 0, end = cols; start < data.length; start = end, end += cols) {
    let largest = data[start];
    for (let j = start + 1; j < end; j++) if (data[j] > largest) largest = data[j];
    // Each sigmoid is taken times e^−shift, which keeps the largest from vanishing.
    const shift = link === 'ovr' ? Math.min(largest, 0) : largest;
    const floor = link === 'ovr' ? Math.exp(shift) : 0;
    let total = 0;
    for (let j = start; j < end; j++) total += shares[j] = 1 / (floor + Math.exp(shift - data[j]));
    for (let j = start; j < end; j++) shares[j] /= total;
  }
  return result;
}

function bothClasses({ rows, data }: Matrix, ofScore: (z: number) => number): Matrix {
  const result = new Matrix(rows, 2);
  for (let i = 0; i < rows; i++) {
    result.data[2 * i] = ofScore(-data[i]);
    result.data[2 * i + 1] = ofScore(data[i]);
  }
  return result;
}
