// What every kernel model learns: some sums Σ weight K(vector, x) + intercept, over one list of support vectors.
import type { Fitted, StateRules } from '../core/estimator.js';
import { firstNonFinite, newFloats } from '../core/floats.js';
import { lengthOf } from '../core/lists.js';
import { Matrix, matrixOf } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { boolean, floats, integer, nonNegative, oneOf, positive, rule, type Rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import type { Workspace } from '../runtime/workspace.js';
import type { KernelOptions } from './options.js';
import { overflow, type KernelScale, type TrainingSpace } from './space.js';

/** Vector i adds weights[k] to the sum sums[k], for k from starts[i] up to starts[i + 1]. */
export interface SparseTerms {
  starts: Int32Array;
  sums: Int32Array;
  weights: Float64Array;
}

export interface Expansion extends KernelScale, SparseTerms {
  /** The training rows that are support vectors. */
  support: Int32Array;
  /** Those rows themselves; none under a precomputed kernel. */
  vectors: Matrix;
  intercept: Float64Array;
  /** Under the linear kernel, each sum as one vector. */
  coef: Matrix | null;
  converged: boolean;
  nIter: number;
}

/** One sum, over training rows. */
export interface Machine {
  rows: Int32Array;
  weights: Float64Array;
  intercept: number;
}

/** The sum that gives weights[k] to row members[k], without its zeros. */
export function machineOf(members: Int32Array, weights: Float64Array, intercept: number): Machine {
  if (firstNonFinite(weights) >= 0 || !Number.isFinite(intercept)) throw overflow();
  const [rows, kept] = [members.slice(), weights.slice()];
  let count = 0;
  for (let k = 0; k < rows.length; k++) {
    rows[count] = members[k];
    kept[count] = weights[k];
    if (weights[k] !== 0) count++;
  }
  return { rows: rows.subarray(0, count), weights: kept.subarray(0, count), intercept };
}

/** Puts the machines over one list of support vectors, which follow the `order` of rows. */
export function expansionOf(
  ws: Workspace,
  X: Rows,
  space: TrainingSpace,
  { kernel }: KernelOptions,
  machines: Machine[],
  order: Int32Array,
): Omit<Expansion, 'converged' | 'nIter'> {
  // First each row's number of terms, and then the place of its next one.
  const next = new Int32Array(X.rows);
  for (const { rows } of machines) for (const row of rows) next[row]++;
  const support = order.filter((row) => next[row] > 0);
  const starts = new Int32Array(support.length + 1);
  const vectors = new Matrix(kernel === 'precomputed' ? 0 : support.length, X.cols);
  support.forEach((row, i) => {
    starts[i + 1] = starts[i] + next[row];
    next[row] = starts[i];
    if (vectors.rows > 0) X.copy(row, row + 1, vectors.data, i * X.cols);
  });
  const sums = new Int32Array(starts[support.length]);
  const weights = newFloats(sums.length);
  machines.forEach((machine, m) => {
    machine.rows.forEach((row, k) => {
      sums[next[row]] = m;
      weights[next[row]++] = machine.weights[k];
    });
  });
  const intercept = Float64Array.from(machines, (machine) => machine.intercept);
  const coef = kernel === 'linear' ? new Matrix(machines.length, X.cols) : null;
  for (let m = 0; coef && m < machines.length; m++) {
    const w = ws.read(collapse(ws, space, machines[m]), X.cols);
    coef.data.set(w, m * X.cols);
    intercept[m] -= space.centre?.reduce((sum, mean, j) => sum + mean * w[j], 0) ?? 0;
  }
  return { unit: space.unit, gamma: space.gamma, support, vectors, starts, sums, weights, intercept, coef };
}

/** @internal Under the linear kernel a sum is a single vector. Writes it to the spare point, and returns that address. */
export function collapse(
  ws: Workspace,
  { points }: TrainingSpace,
  { rows, weights }: Omit<Machine, 'intercept'>,
): number {
  const spare = points.at(points.rows - 1);
  ws.kernels.clear(spare, points.cols);
  for (let k = 0; k < rows.length; k++) ws.kernels.axpy(weights[k], points.at(rows[k]), spare, points.cols);
  return spare;
}

export function linearCoef({ coef }: Expansion): Matrix {
  if (coef) return Matrix.from(coef);
  throw new InputError(
    `Only kernel 'linear' has coef and margin. Other kernels have dualCoef and supportVectors.`,
  );
}

export function ints(
  length: number,
  entry: (value: number, i: number, all: Int32Array) => boolean,
): Rule<Int32Array> {
  return rule(
    `an Int32Array of ${length} usable numbers`,
    (value) => value instanceof Int32Array && value.length === length && value.every(entry),
  );
}

export function expansionRules(
  state: Expansion & Fitted,
  { kernel }: KernelOptions,
  machines: number,
): StateRules<Expansion> {
  const { support, starts, nFeaturesIn } = state;
  const count = lengthOf(support);
  const terms = starts instanceof Int32Array ? starts[count] : 0;
  const isGiven = kernel === 'precomputed';
  return {
    unit: positive(),
    gamma: nonNegative(),
    support: ints(count, (row) => row >= 0 && (!isGiven || row < nFeaturesIn)),
    vectors: matrixOf(isGiven ? 0 : count, nFeaturesIn),
    starts: ints(count + 1, (start, i, all) => (i === 0 ? start === 0 : start > all[i - 1])),
    sums: ints(terms, (sum) => sum >= 0 && sum < machines),
    weights: floats(terms),
    intercept: floats(machines),
    coef: kernel === 'linear' ? matrixOf(machines, nFeaturesIn) : oneOf(null),
    converged: boolean(),
    nIter: integer(0),
  };
}
