// From the scores of pairs of classes to probabilities.
import { sumOf } from '../core/lists.js';
import { descend } from '../optimize/descend.js';
import { pointAt, type Point } from '../optimize/objective.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';

/**
 * The slope and offset that make sigmoid(slope score + offset) the probability of the positive side. After Platt (1999),
 * each side's target is drawn in from 0 or 1 as if it had one row of the other. The first `positives` rows are positive.
 */
export function* fitSigmoid(
  ws: Workspace,
  scores: Float64Array,
  positives: number,
  weights: Float64Array,
): Work<Float64Array> {
  const { length } = scores;
  const [high, low] = [(positives + 1) / (positives + 2), 1 / (length - positives + 2)];
  const total = sumOf(weights) || 1;
  const size = scores.reduce((sum, score) => sum + Math.abs(score), 0) / length || 1;
  const mark = ws.mark();
  const [odds, logs] = [ws.floats(length), ws.floats(length)];
  function* objective(x: Float64Array): Work<Point> {
    yield;
    const { heap } = ws;
    const [slope, offset, oddsAt, logsAt] = [x[0] / size, x[1], odds / 8, logs / 8];
    for (let i = 0; i < length; i++) heap[oddsAt + i] = -Math.abs(slope * scores[i] + offset);
    ws.kernels.exp(odds, odds, length);
    ws.kernels.log1p(odds, logs, length);
    let [cost, bySlope, byOffset] = [0, 0, 0];
    for (let i = 0; i < length; i++) {
      const z = slope * scores[i] + offset;
      const target = i < positives ? high : low;
      const error = weights[i] * ((z < 0 ? heap[oddsAt + i] : 1) / (1 + heap[oddsAt + i]) - target);
      cost += weights[i] * (heap[logsAt + i] + z * ((z < 0 ? 0 : 1) - target));
      bySlope += error * scores[i];
      byOffset += error;
    }
    return pointAt(x, cost / total, Float64Array.of(bySlope / size / total, byOffset / total));
  }
  const descent = { method: 'bfgs' as const, maxIter: 100, tol: 1e-7, *observe(): Work {} };
  const { x } = (yield* descend(objective, Float64Array.of(3, 0), descent)).point;
  ws.releaseTo(mark);
  return Float64Array.of(x[0] / size, x[1]);
}

/** No pair is taken as certain, or the coupling would have no single answer. */
const LEAST_CHANCE = 1e-7;

/**
 * Turns a row's scores into the probabilities of `classes` classes. With rₐᵦ the chance of a against b, these minimise
 * Σ (rᵦₐ pₐ − rₐᵦ pᵦ)² = pᵀQp, by the second method of Wu, Lin and Weng (2004). The array returned is used again.
 */
export function coupling(sigmoids: Float64Array, classes: number): (scores: Float64Array) => Float64Array {
  const q = new Float64Array(classes * classes);
  const p = new Float64Array(classes);
  const chance = (scores: Float64Array, m: number, sign: number): number =>
    1 / (1 + Math.exp(-sign * (sigmoids[2 * m] * scores[m] + sigmoids[2 * m + 1])));
  return (scores) => {
    if (classes === 2) {
      [p[0], p[1]] = [chance(scores, 0, -1), chance(scores, 0, 1)];
      return p;
    }
    // On Σ p = 1, adding 1 to every entry of Q changes nothing but makes it positive definite: p ∝ Q⁻¹ 1.
    q.fill(1);
    for (let a = 0, m = 0; a < classes; a++) {
      for (let b = a + 1; b < classes; b++) {
        const wins = Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, chance(scores, m++, 1)));
        q[a * classes + a] += (1 - wins) * (1 - wins);
        q[b * classes + b] += wins * wins;
        q[a * classes + b] -= wins * (1 - wins);
      }
    }
    p.fill(1);
    solveSymmetric(q, p);
    let sum = 0;
    for (let a = 0; a < classes; a++) sum += p[a] = Math.max(p[a], Number.EPSILON);
    for (let a = 0; a < classes; a++) p[a] /= sum;
    return p;
  };
}

/** Gaussian elimination in place, on the upper triangle. It runs for every row of X, where a job would cost more than it does. */
function solveSymmetric(q: Float64Array, p: Float64Array): void {
  const n = p.length;
  for (let a = 0; a < n; a++) {
    for (let b = a + 1; b < n; b++) {
      const share = q[a * n + b] / q[a * n + a];
      for (let c = b; c < n; c++) q[b * n + c] -= share * q[a * n + c];
      p[b] -= share * p[a];
    }
  }
  for (let a = n - 1; a >= 0; a--) {
    for (let b = a + 1; b < n; b++) p[a] -= q[a * n + b] * p[b];
    p[a] /= q[a * n + a];
  }
}
