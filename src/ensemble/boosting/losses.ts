// What boosting minimises, and the constant scores that it starts from.
import { Loss } from '../../../assembly/boosting/gradients.js';
import { classTotals } from '../../core/class-weight.js';
import { outputsFor, type Label } from '../../core/labels.js';
import { sumOf } from '../../core/lists.js';
import { meanOver } from '../../core/scores.js';
import { InputError } from '../../runtime/errors.js';
import { weightedQuantile } from './quantile.js';

export type RegressionLoss = 'squaredError' | 'absoluteError' | 'quantile' | 'poisson' | 'gamma';

export interface Goal<Targets extends Float64Array | Int32Array = Float64Array | Int32Array> {
  /** @internal */
  loss: Loss;
  /** Of the pinball loss. */
  quantile: number;
  /** The loss as it is reported, over the loss as the kernel works it out. */
  factor: number;
  outputs: number;
  /** Each row's class, or its number. */
  targets: Targets;
  /** The best constant scores for these rows. */
  baseline(targets: Targets, weights: Float64Array | null): Float64Array;
}

/** Keeps the score of a class without weight finite. */
const LEAST_SHARE = 10 * Number.EPSILON;

export function classificationGoal(classes: Label[], targets: Int32Array): Goal<Int32Array> {
  const outputs = outputsFor(classes);
  const baseline = (codes: Int32Array, weights: Float64Array | null): Float64Array => {
    const totals = classTotals({ classes, codes, weights });
    const sum = sumOf(totals);
    const logs = totals.map((total) => Math.log(Math.max(total / sum, LEAST_SHARE)));
    const mean = sumOf(logs) / logs.length;
    return outputs === 1 ? Float64Array.of(logs[1] - logs[0]) : logs.map((log) => log - mean);
  };
  return { loss: Loss.crossEntropy, quantile: 0, factor: 1, outputs, targets, baseline };
}

/** Whether the trees add up to the logarithm of the prediction. */
export function hasLogLink(name: RegressionLoss): boolean {
  return name === 'poisson' || name === 'gamma';
}

export function regressionGoal(
  name: RegressionLoss,
  quantile: number,
  targets: Float64Array,
): Goal<Float64Array> {
  const bad = hasLogLink(name) ? targets.findIndex((y) => y < 0 || (y === 0 && name === 'gamma')) : -1;
  if (bad >= 0) {
    const range = name === 'gamma' ? 'above 0' : 'of 0 or more';
    throw new InputError(`y at row ${bad} is ${targets[bad]}, but the ${name} loss needs targets ${range}.`);
  }
  const { squared, pinball, poisson, gamma } = Loss;
  const loss = { squaredError: squared, absoluteError: pinball, quantile: pinball, poisson, gamma }[name];
  const centre = (y: Float64Array, weights: Float64Array | null): number => {
    if (loss === pinball) {
      const counted = y.filter((_, i) => weights?.[i] !== 0);
      const positive = weights?.filter((weight) => weight > 0) ?? new Float64Array(y.length).fill(1);
      return weightedQuantile(counted, positive, quantile);
    }
    const mean = meanOver(y.length, weights, (i) => y[i]);
    if (!hasLogLink(name)) return mean;
    if (mean > 0) return Math.log(mean);
    throw new InputError(`Every y that the fit trains on is 0, but the ${name} loss needs some above 0.`);
  };
  const factor = name === 'absoluteError' ? 2 : 1;
  return {
    loss,
    quantile,
    factor,
    outputs: 1,
    targets,
    baseline: (y, weights) => Float64Array.of(centre(y, weights)),
  };
}
