// AdaBoost.R2 (Drucker 1997). Each learner is fitted to a sample drawn by the rows' weights. With each row's loss
// L between 0 and 1 and their weighted mean e, it gets the weight ln((1 − e) / e), and a row's weight is
// multiplied by (e / (1 − e))^(1 − L). The prediction is the weighted median of the learners'.
import type { Fitted } from '../../core/estimator.js';
import { newFloats, toFiniteFloats } from '../../core/floats.js';
import { largestOf, sumOf } from '../../core/lists.js';
import { rowsOf, tableOf, type Table } from '../../core/member-input.js';
import { nameOf, type Member } from '../../core/member.js';
import { memberSeed } from '../../core/random.js';
import type { RegressionData } from '../../core/regressor.js';
import type { Rows } from '../../core/rows.js';
import { takeRows } from '../../core/take-rows.js';
import { progress, warning, withoutProgress, type Work } from '../../runtime/work.js';
import { withWorkspace } from '../../runtime/workspace.js';
import { Bootstrap } from '../../tree/bootstrap.js';
import type { Trees } from '../../tree/nodes.js';
import { findLeaves } from '../../tree/predict.js';
import { numbersFrom } from '../answers.js';
import { joinMembers, MemberFitter } from '../member-fitter.js';
import {
  firstWeights,
  gatherRounds,
  renormalize,
  type AdaBoostOptions,
  type Round,
  type Rounds,
} from './rounds.js';

export interface AdaBoostRegressorOptions extends AdaBoostOptions {
  /** Turns a row's error, as a share of the largest, into its loss. Default: `'linear'`. */
  loss: 'linear' | 'square' | 'exponential';
}

type State = Rounds & Fitted;

/** Predictions held at a time while medians are taken, 2 MiB. */
const BATCH_VALUES = 2 ** 18;

export function boostRegressor(
  pattern: Member,
  data: RegressionData,
  options: AdaBoostRegressorOptions,
): Work<Rounds> {
  return withWorkspace(function* (ws) {
    const { rows } = data.X;
    const fitter = yield* MemberFitter.prepare(ws, pattern, data, 'rows');
    const targets = toFiniteFloats(data.y);
    const weights = firstWeights(rows, data.weights);
    const rounds: Round[] = [];
    while (rounds.length < options.nEstimators) {
      const seed = memberSeed(options.randomState, rounds.length);
      const mark = ws.mark();
      const counts = new Bootstrap(ws, rows, rows, weights).counts(memberSeed(seed, 0));
      ws.releaseTo(mark);
      const { member } = yield* fitter.fitSample(seed, counts, true);
      if (!member) break;
      const losses = toLosses(
        yield* numbersFrom(member, yield* fitter.table()),
        targets,
        weights,
        options.loss,
      );
      let error = 0;
      for (let i = 0; i < rows; i++) error += weights[i] * losses[i];
      if (error >= 0.5 && rounds.length > 0) break;

      const isLast = error === 0 || error >= 0.5;
      const weight = isLast ? 1 : options.learningRate * (Math.log(1 - error) - Math.log(error));
      rounds.push({ member, weight, error: Math.min(error, 1) });
      yield progress(rounds.length, options.nEstimators, error);
      if (error >= 0.5) {
        const cure = `Boost a stronger estimator, or set loss: 'exponential'.`;
        yield warning(
          'too-weak-to-boost',
          `The first ${nameOf(pattern)} has a mean loss of 0.5 or more, so it is the whole model. ${cure}`,
        );
      }
      if (isLast) break;
      renormalize(weights, lowerByLoss(weights, losses, weight), data.weights);
    }
    return gatherRounds(rounds);
  });
}

/** Overwrites the predictions. A row without weight has no loss. */
function toLosses(
  predicted: Float64Array,
  targets: Float64Array,
  weights: Float64Array,
  loss: AdaBoostRegressorOptions['loss'],
): Float64Array {
  let largest = 0;
  for (let i = 0; i < predicted.length; i++) {
    // Halves, whose difference cannot overflow.
    predicted[i] = weights[i] > 0 ? Math.abs(predicted[i] / 2 - targets[i] / 2) : 0;
    largest = Math.max(largest, predicted[i]);
  }
  for (let i = 0; largest > 0 && i < predicted.length; i++) {
    const share = predicted[i] / largest;
    predicted[i] = loss === 'linear' ? share : loss === 'square' ? share * share : -Math.expm1(-share);
  }
  return predicted;
}

/** Returns the new total. The row of the largest loss keeps its weight, so that this cannot vanish. */
function lowerByLoss(weights: Float64Array, losses: Float64Array, rate: number): number {
  const largest = largestOf(losses);
  let total = 0;
  for (let i = 0; i < losses.length; i++) total += weights[i] *= Math.exp(rate * (losses[i] - largest));
  return total;
}

const joined = new WeakMap<State, Trees | null>();

/** Row by row, the prediction of each learner. */
export function* allPredictions(table: Table, state: State): Work<Float64Array> {
  const { estimators } = state;
  if (!joined.has(state)) joined.set(state, joinMembers(estimators, table.cols, 1));
  const trees = joined.get(state);
  const all = newFloats(table.rows * estimators.length);
  if (trees) {
    const leaves = yield* withoutProgress(findLeaves(trees, rowsOf(table)));
    for (let at = 0; at < all.length; at++) all[at] = trees.values[leaves[at]];
    return all;
  }
  for (const [t, member] of estimators.entries())
    (yield* numbersFrom(member, table)).forEach((value, i) => (all[i * estimators.length + t] = value));
  return all;
}

export function* predictMedians(X: Rows, state: State): Work<Float64Array> {
  const table = yield* tableOf(X);
  const medians = new Float64Array(X.rows);
  const height = Math.ceil(BATCH_VALUES / state.weights.length);
  for (let from = 0; from < X.rows; from += height) {
    const rows = Int32Array.from({ length: Math.min(height, X.rows - from) }, (_, i) => from + i);
    const all = yield* allPredictions(rows.length === X.rows ? table : takeRows(rowsOf(table), rows), state);
    medians.set(weightedMedians(all, state.weights, state.weights.length), from);
    yield;
  }
  return medians;
}

/** For each row of `all`, the least of its first `count` values at which their weights reach half, by selection. */
export function weightedMedians(all: Float64Array, weights: Float64Array, count: number): Float64Array {
  const half = sumOf(weights.subarray(0, count)) / 2;
  const medians = new Float64Array(all.length / weights.length);
  const candidates = new Int32Array(count);
  for (let i = 0, at = 0; i < medians.length; i++, at += weights.length) {
    for (let t = 0; t < count; t++) candidates[t] = t;
    for (let left = count, passed = 0; left > 0;) {
      const pivot = all[at + candidates[left >> 1]];
      let reached = passed;
      for (let k = 0; k < left; k++) reached += weights[candidates[k]] * +(all[at + candidates[k]] <= pivot);
      const isEnough = reached >= half;
      if (isEnough) medians[i] = pivot;
      else passed = reached;
      const sign = isEnough ? -1 : 1;
      let kept = 0;
      for (let k = 0; k < left; k++) {
        const t = candidates[k];
        candidates[kept] = t;
        kept += +(sign * all[at + t] > sign * pivot);
      }
      left = kept;
    }
  }
  return medians;
}
