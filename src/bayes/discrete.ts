// What the models of counts, of presence and of categories share: probabilities from smoothed counts.
import type { Label } from '../core/labels.js';
import type { Matrix } from '../core/matrix.js';
import { option, type OptionSpec } from '../core/options.js';
import type { MatrixLike } from '../core/rows.js';
import { boolean, nonNegative } from '../core/rules.js';
import { NaiveBayes, priorsOption } from './naive-bayes.js';
import { mapped, rowSums } from './tables.js';

export interface DiscreteOptions {
  /** What is added to every count: 1 is Laplace's smoothing, and 0 none. Default: 1. */
  alpha: number;
  /** Whether P(class) is its share of the rows, or else the same for all. Default: true. */
  fitPrior: boolean;
  /** P(class), in the order of `classes`, in place of either. Default: null. */
  classPrior: ArrayLike<number> | null;
}

export function discreteOptions(): OptionSpec<DiscreteOptions> {
  return { alpha: option(nonNegative(), 1), fitPrior: option(boolean(), true), classPrior: priorsOption() };
}

/** log P(outcome), for one of so many `outcomes` that has `count` of the `total`. Without any data all are alike. */
export function logShare(count: number, total: number, outcomes: number, alpha: number): number {
  return total > 0 ? Math.log(count + alpha) - Math.log(total + outcomes * alpha) : -Math.log(outcomes);
}

/** `logShare` of each count within its row. */
export function logShares(counts: Matrix, alpha: number, outcomes = counts.cols): Matrix {
  const totals = rowSums(counts);
  return mapped(counts, (count, c) => logShare(count, totals[c], outcomes, alpha));
}

/**
 * Without smoothing, an outcome that a class never had gets this in place of log 0. Its probability is still 0, but
 * a row that every class rules out goes to those that it contradicts least, instead of to 0 / 0.
 */
const LOG_OF_NEVER = -1e5;

export function bounded(log: number): number {
  return Math.max(log, LOG_OF_NEVER);
}

export abstract class DiscreteNB<
  Known extends Label,
  Options extends DiscreteOptions,
  Learned extends object,
  Input = MatrixLike,
> extends NaiveBayes<Known, Options, Learned, Input> {
  protected priorWeights(classCount: Float64Array): ArrayLike<number> {
    const { classPrior, fitPrior } = this.options;
    return classPrior ?? (fitPrior ? classCount : classCount.map(() => 1));
  }
}
