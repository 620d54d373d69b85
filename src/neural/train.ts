// The solvers: epochs of Adam or SGD over mini-batches, and L-BFGS over the whole table.
import {
  epochOrder,
  hasSettled,
  refuseEarlyStopping,
  splitRows,
  startPlateau,
  unconverged,
  validationScore,
  type RowSplit,
} from '../core/epochs.js';
import { Matrix } from '../core/matrix.js';
import { meanOver } from '../core/scores.js';
import { descend } from '../optimize/descend.js';
import { checkLbfgsSize } from '../optimize/methods.js';
import { pointAt, type Point } from '../optimize/objective.js';
import { InputError, NumericalError } from '../runtime/errors.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';
import { Backprop, type Examples } from './backprop.js';
import type { MLPOptions } from './options.js';
import { initialTheta, shapeOf } from './shape.js';
import { appended, type TrainedNetwork } from './trained.js';

const AUTO_BATCH_SIZE = 200;
/** A cost this many times that of an untrained network has blown up. */
const BLOW_UP = 1e4;

interface Run extends RowSplit {
  ws: Workspace;
  examples: Examples;
  options: MLPOptions;
  backprop: Backprop;
  batchSize: number;
  /** Updated as the run goes on, but for θ and the moments, which are in the workspace until it ends. */
  state: TrainedNetwork;
}

export function fitNetwork(examples: Examples, options: MLPOptions): Work<TrainedNetwork> {
  return withWorkspace(function* (ws) {
    const run = yield* startRun(ws, examples, options, null);
    const state = yield* options.solver === 'lbfgs' ? descendWhole(run) : runEpochs(run, options.maxIter);
    if (!state.converged)
      yield unconverged('The network', options, options.solver === 'lbfgs' ? 'step' : 'epoch');
    return state;
  });
}

/** One more epoch, on these examples. */
export function continueNetwork(
  examples: Examples,
  options: MLPOptions,
  earlier: TrainedNetwork | null,
): Work<TrainedNetwork> {
  if (options.solver === 'lbfgs')
    throw new InputError(`L-BFGS needs all rows at once. For partialFit, use solver: 'adam' or 'sgd'.`);
  refuseEarlyStopping(options);
  return withWorkspace(function* (ws) {
    return yield* runEpochs(yield* startRun(ws, examples, options, earlier), 1);
  });
}

function* startRun(
  ws: Workspace,
  examples: Examples,
  options: MLPOptions,
  earlier: TrainedNetwork | null,
): Work<Run> {
  const { X, targets, weights } = examples;
  const isWhole = options.solver === 'lbfgs';
  const earlyStopping = options.earlyStopping && !isWhole;
  const split = yield* splitRows(targets, weights, { ...options, earlyStopping });
  const wanted = options.batchSize === 'auto' ? AUTO_BATCH_SIZE : options.batchSize;
  const batchSize = Math.min(split.training.length, isWhole ? Infinity : wanted);
  const shape = shapeOf(options, X.cols, examples.outputs);
  if (isWhole) checkLbfgsSize(shape.parameterCount);
  const backprop = new Backprop(ws, examples, shape, options, batchSize);
  yield* backprop.loadTable();
  const start = earlier ?? {
    theta: yield* initialTheta(shape, options),
    converged: false,
    nIter: 0,
    costHistory: new Float64Array(0),
    validationScores: earlyStopping ? new Float64Array(0) : null,
    moments: [],
    batches: 0,
    rowsSeen: 0,
    plateau: startPlateau(options.learningRateInit),
    untrainedCost: 1,
  };
  backprop.theta = start.theta;
  backprop.moments = start.moments;
  return {
    ws,
    examples,
    options,
    backprop,
    batchSize,
    ...split,
    state: { ...start, plateau: { ...start.plateau } },
  };
}

function* runEpochs(run: Run, epochs: number): Work<TrainedNetwork> {
  const { options, backprop, state } = run;
  const isAdaptive = options.solver === 'sgd' && options.learningRate === 'adaptive';
  const stopping = { tol: options.tol, patience: options.nIterNoChange + 1, isAdaptive };
  let best: Float64Array | null = null;
  for (let epoch = 1; epoch <= epochs; epoch++) {
    const cost = yield* runEpoch(run);
    state.costHistory = appended(state.costHistory, cost);
    let judged = cost;
    if (state.validationScores) {
      const score = yield* validate(run);
      state.validationScores = appended(state.validationScores, score);
      judged = -score;
      if (judged < state.plateau.lowest) best = backprop.theta;
    }
    state.converged = hasSettled(state.plateau, judged, stopping);
    yield progress(epoch, epochs, cost);
    if (state.converged) break;
  }
  // Adam's steps are bounded by its rate, whatever the gradient; those of SGD can feed on themselves.
  if (options.solver === 'sgd' && state.costHistory[state.nIter - 1] > BLOW_UP * yardstick(run))
    throw divergence(options);
  return { ...state, theta: best ?? backprop.theta, moments: backprop.moments };
}

/** Raises `untrainedCost` to the cost of predicting 0 for these targets, and returns it. */
function yardstick({ state, examples: { targets, weights } }: Run): number {
  const cost = meanOver(targets.length, weights, (i) => targets[i] ** 2 / 2);
  if (targets instanceof Float64Array && cost < Infinity)
    state.untrainedCost = Math.max(state.untrainedCost, cost);
  return state.untrainedCost;
}

/** Returns the mean cost of the batches. */
function* runEpoch({ options, backprop, batchSize, training, state }: Run): Work<number> {
  const rows = training.length;
  backprop.arrange(yield* epochOrder(training, state.nIter, options));
  let mean = 0;
  for (let from = 0; from < rows; from += batchSize) {
    const to = Math.min(rows, from + batchSize);
    state.batches++;
    const cost = yield* backprop.step(from, to, currentRate(state, options));
    if (!Number.isFinite(cost)) throw divergence(options);
    if (state.batches === 1) state.untrainedCost = Math.max(state.untrainedCost, cost);
    mean += cost * ((to - from) / rows);
  }
  if (!backprop.isFinite) throw divergence(options);
  state.nIter++;
  state.rowsSeen += rows;
  return mean;
}

function currentRate({ plateau: { rate }, batches, rowsSeen }: TrainedNetwork, options: MLPOptions): number {
  // Adam's moments start at 0, which this makes up for.
  if (options.solver === 'adam')
    return (rate * Math.sqrt(1 - options.beta2 ** batches)) / (1 - options.beta1 ** batches);
  return options.learningRate === 'invscaling' ? rate / (rowsSeen + 1) ** options.powerT : rate;
}

function* validate({ ws, backprop, validation, options, examples }: Run): Work<number> {
  const { outputs } = examples;
  const mark = ws.mark();
  const block = ws.block(validation.length, outputs);
  yield* backprop.network.score(ws.putInts(validation), block);
  const scores = new Matrix(block.rows, outputs, ws.read(block.address, block.rows * outputs));
  ws.releaseTo(mark);
  const score = validationScore(scores, validation, examples);
  if (Number.isNaN(score)) throw divergence(options);
  return score;
}

function* descendWhole({ options, backprop, training, state }: Run): Work<TrainedNetwork> {
  const { maxIter, tol } = options;
  backprop.arrange(training);
  function* objective(theta: Float64Array): Work<Point> {
    backprop.theta = theta;
    const cost = yield* backprop.step(0, training.length, 0);
    return pointAt(theta, cost, backprop.gradient);
  }
  const costs: number[] = [];
  const { point, nIter, stopReason } = yield* descend(objective, state.theta, {
    method: 'lbfgs',
    maxIter,
    tol: tol ?? 0,
    *observe(step, { cost }) {
      costs.push(cost);
      yield progress(step, maxIter, cost);
    },
  });
  if (stopReason === 'diverged') throw divergence(options);
  // A minimum may lie on a kink of the rectifier, where no step helps and yet the gradient is not small.
  const converged = stopReason === 'converged' || (stopReason === 'stalled' && nIter > 0);
  return { ...state, theta: point.x, converged, nIter, costHistory: Float64Array.from(costs) };
}

function divergence({ solver, learningRateInit }: MLPOptions): NumericalError {
  const lower = solver === 'lbfgs' ? '' : `, or lower learningRateInit from ${learningRateInit}`;
  return new NumericalError(`The network's cost blew up. Scale the features and any numeric target${lower}.`);
}
