// How AdaBoost.R2 predicts: by the weighted median of its learners.
import type { Fitted } from '../../core/estimator.js';
import { newFloats } from '../../core/floats.js';
import { sumOf } from '../../core/lists.js';
import { rowsOf, tableOf, type Table } from '../../core/member-input.js';
import type { Rows } from '../../core/rows.js';
import { takeRows } from '../../core/take-rows.js';
import { withoutProgress, type Work } from '../../runtime/work.js';
import { findLeaves } from '../../tree/predict.js';
import { numbersFrom } from '../answers.js';
import { joinMembers } from '../member-fitter.js';
import type { Rounds } from './rounds.js';

type State = Rounds & Fitted;

/** Predictions held at a time while medians are taken, 2 MiB. */
const BATCH_VALUES = 2 ** 18;

/** Row by row, the prediction of each learner. */
export function* allPredictions(table: Table, state: State): Work<Float64Array> {
  const { estimators } = state;
  const trees = joinMembers(state, estimators);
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
