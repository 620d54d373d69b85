// Epochs of stochastic gradient descent, for one hyperplane or for one of each class against the rest.
import { BLOWN_UP } from '../../../assembly/stochastic/descend.js';
import { Loss } from '../../../assembly/stochastic/losses.js';
import { Course, Learner, StepRule } from '../../../assembly/stochastic/records.js';
import {
  epochOrder,
  hasSettled,
  refuseEarlyStopping,
  splitRows,
  startPlateau,
  unconverged,
  validationScore,
  type Targets,
} from '../../core/epochs.js';
import { sumOf } from '../../core/lists.js';
import { Matrix } from '../../core/matrix.js';
import type { Rows } from '../../core/rows.js';
import { load } from '../../core/transfer.js';
import { NumericalError } from '../../runtime/errors.js';
import { progress, type Work } from '../../runtime/work.js';
import { withWorkspace, type Workspace } from '../../runtime/workspace.js';
import { Learners } from './learners.js';
import { withoutEmptyColumns } from './narrow.js';
import { penaltiesOf, scheduleOf, type SGDOptions } from './options.js';
import type { Descended } from './state.js';

export interface Problem {
  X: Rows;
  targets: Targets;
  /** The class that each hyperplane tells from the rest; [−1] for a regression. */
  positives: number[];
  weights: Float64Array | null;
  /** What a row weighs to the hyperplane of its own class. */
  positiveWeights: Float64Array | null;
}

/** Values that every learner passes over before the next ones: 512 KiB, which stay in cache. */
const SLICE_VALUES = 2 ** 16;
/** What a step costs besides its row, in values. */
const STEP_OVERHEAD = 32;
/** What a value costs, in operations of a matrix product. */
const VALUE_COST = 8;

interface Run {
  ws: Workspace;
  problem: Problem;
  options: SGDOptions;
  learners: Learners;
  /** The address of the record that kernels read the run by. */
  course: number;
  /** The mean work of a step, in values. */
  stepValues: number;
}

export function* fitBySGD(problem: Problem, options: SGDOptions): Work<Descended> {
  const { sparse } = problem.X;
  const stored = sparse?.data.length ?? 0;
  const narrowed = sparse && stored > 0 && stored < sparse.cols ? withoutEmptyColumns(sparse) : null;
  const state = yield* runEpochs({ ...problem, X: narrowed?.X ?? problem.X }, options, null);
  if (!state.converged) yield unconverged('Stochastic gradient descent', options);
  return narrowed?.widen(state) ?? state;
}

/** One more epoch, on these rows. */
export function continueBySGD(
  problem: Problem,
  options: SGDOptions,
  earlier: Descended | null,
): Work<Descended> {
  refuseEarlyStopping(options);
  return runEpochs(problem, { ...options, maxIter: 1 }, earlier);
}

function runEpochs(problem: Problem, options: SGDOptions, earlier: Descended | null): Work<Descended> {
  return withWorkspace(function* (ws) {
    const { targets, weights, positiveWeights, positives } = problem;
    const anyWeight = weights && (positiveWeights?.map((weight, i) => weight || weights[i]) ?? weights);
    const { training, validation } = yield* splitRows(targets, anyWeight, options);
    const run = yield* startRun(ws, problem, options);
    const { learners } = run;
    if (earlier) learners.restore(earlier);
    const stopping = {
      tol: options.tol,
      patience: options.nIterNoChange,
      isAdaptive: options.learningRate === 'adaptive',
    };
    const plateaus = positives.map(() => startPlateau(scheduleOf(options).rate));
    const costs = new Float64Array(positives.length);
    const active = new Set(positives.keys());
    let { nIter, steps } = earlier ?? { nIter: 0, steps: 0 };

    for (let epoch = 1; epoch <= options.maxIter && active.size > 0; epoch++) {
      for (const k of active) learners.set(k, Learner.rate, plateaus[k].rate);
      yield* stepThrough(run, yield* epochOrder(training, nIter++, options), steps);
      steps += training.length;
      for (const k of active) {
        costs[k] = learners.closeEpoch(k);
        const judged = options.earlyStopping ? -(yield* validate(run, k, validation)) : costs[k];
        if (!Number.isFinite(costs[k]) || Number.isNaN(judged)) throw blowUp(options);
        if (!hasSettled(plateaus[k], judged, stopping)) continue;
        learners.set(k, Learner.isActive, 0);
        active.delete(k);
      }
      yield progress(epoch, options.maxIter, sumOf(costs));
    }

    const learned = learners.harvest();
    // The 'optimal' rate is nobody's choice, and starts far too high by design: its steps are merely cut short.
    if (options.learningRate !== 'optimal' && learned.growth.some((growth) => growth > BLOWN_UP))
      throw blowUp(options);
    return { ...learned, converged: active.size === 0, nIter, steps };
  });
}

function* placeTable(ws: Workspace, X: Rows): Work<Record<'data' | 'indices' | 'indptr', number>> {
  const { sparse } = X;
  if (sparse)
    return {
      data: ws.put(sparse.data).address,
      indices: ws.putInts(sparse.indices),
      indptr: ws.putInts(sparse.indptr),
    };
  const table = ws.block(X.rows, X.cols);
  yield* load(ws, X, table);
  return { data: table.address, indices: 0, indptr: 0 };
}

function* startRun(ws: Workspace, problem: Problem, options: SGDOptions): Work<Run> {
  const { X, targets, positives, weights, positiveWeights } = problem;
  const { learningRate, average } = options;
  const stored = X.sparse?.data.length ?? X.rows * X.cols;
  ws.expect(stored + 3 * X.rows + positives.length * X.cols);
  const table = yield* placeTable(ws, X);
  const learners = new Learners(ws, positives, X.cols, options);
  const squaredLengths = ws.floats(X.rows);
  const course = ws.record(Course, {
    ...table,
    cols: X.cols,
    targets: ws.put(targets).address,
    positiveWeights: positiveWeights ? ws.put(positiveWeights).address : 0,
    otherWeights: weights ? ws.put(weights).address : 0,
    squaredLengths,
    loss: Loss[options.loss],
    epsilon: options.epsilon,
    ...penaltiesOf(options),
    fitIntercept: Number(options.fitIntercept),
    stepRule: StepRule[learningRate === 'pa1' || learningRate === 'pa2' ? learningRate : 'gradient'],
    mostReach: learningRate === 'optimal' ? 1 : 2,
    averageFrom: Number(average) || Infinity,
    learners: learners.block.address,
    learnerStep: learners.block.cols,
  });
  const stepValues = stored / X.rows + STEP_OVERHEAD;
  const extent = { count: X.rows, cost: VALUE_COST * stepValues };
  yield ws.each('squaredLengths', extent, table.data, table.indptr, X.cols, squaredLengths);
  if (Number.isNaN(ws.kernels.magnitude(squaredLengths, X.rows)))
    throw new NumericalError(
      'The squares of the values in X are too large for 64-bit numbers. Scale the features.',
    );
  return { ws, problem, options, learners, course, stepValues };
}

/** Every active learner steps on each of these rows, when `taken` steps have gone before. */
function* stepThrough(
  { ws, options, learners, course, stepValues }: Run,
  rows: Int32Array,
  taken: number,
): Work {
  const mark = ws.mark();
  const { horizon, power } = scheduleOf(options);
  const slice = Math.min(rows.length, Math.ceil(SLICE_VALUES / stepValues));
  const order = ws.putInts(rows);
  const decays = ws.floats(slice);
  for (let from = 0; from < rows.length; from += slice) {
    const count = Math.min(slice, rows.length - from);
    const extent = { count: learners.block.rows, cost: VALUE_COST * stepValues * count };
    ws.kernels.sgdDecays(decays, count, taken + from, horizon, power);
    yield ws.each('sgdSteps', extent, course, order + 4 * from, count, decays, taken + from);
  }
  ws.releaseTo(mark);
}

function* validate(
  { ws, problem, learners, course, stepValues }: Run,
  k: number,
  held: Int32Array,
): Work<number> {
  const mark = ws.mark();
  const out = ws.floats(held.length);
  const extent = { count: held.length, cost: VALUE_COST * stepValues };
  yield ws.each('sgdScores', extent, course, learners.block.at(k), ws.putInts(held), out);
  const scores = new Matrix(held.length, 1, ws.read(out, held.length));
  ws.releaseTo(mark);
  return validationScore(scores, held, problem, problem.positives[k]);
}

function blowUp({ learningRate, eta0 }: SGDOptions): NumericalError {
  const gentler = learningRate === 'optimal' ? 'choose another learningRate' : `lower eta0 from ${eta0}`;
  return new NumericalError(
    `Stochastic gradient descent blew up: its steps are too long for these rows. Scale the features (StandardScaler) and any large weights or targets, or ${gentler}.`,
  );
}
