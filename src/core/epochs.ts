// What learners that pass over their rows many times share: the order of the rows, the rows held out, and
// when to stop.
import { InputError } from '../runtime/errors.js';
import { warning, type Step, type Work } from '../runtime/work.js';
import { counted, isRecord } from './describe.js';
import { firstNonFinite } from './floats.js';
import { holdOut, PAUSE_ROWS } from './hold-out.js';
import type { Matrix } from './matrix.js';
import { option, type OptionSpec } from './options.js';
import { share } from './portion.js';
import { argmaxRows } from './probabilistic.js';
import { memberSeed, Random, randomState } from './random.js';
import { boolean, integer, nonNegative, orNull, positive, rule, type Rule } from './rules.js';
import { determination, meanOver } from './scores.js';

export interface EpochOptions {
  /** The most passes over the rows. */
  maxIter: number;
  /** The least gain that counts as improving. `null` runs all `maxIter` passes. */
  tol: number | null;
  /** How many passes in a row may fail to improve. */
  nIterNoChange: number;
  /** Whether to judge passes by the score on held-out rows, rather than by the training cost. Default: false. */
  earlyStopping: boolean;
  /** The share of rows that `earlyStopping` holds out. Default: 0.1. */
  validationFraction: number;
  /** Whether each pass takes the rows in a new order. Default: true. */
  shuffle: boolean;
  /** Default: 0. */
  randomState: number;
}

const MOST_EPOCHS = 1_000_000_000;

export function epochOptions(defaults: {
  maxIter: number;
  tol: number;
  nIterNoChange: number;
}): OptionSpec<EpochOptions> {
  return {
    maxIter: option(integer(1, MOST_EPOCHS), defaults.maxIter),
    tol: option(orNull(nonNegative()), defaults.tol),
    nIterNoChange: option(integer(1), defaults.nIterNoChange),
    earlyStopping: option(boolean(), false),
    validationFraction: option(share(), 0.1),
    shuffle: option(boolean(), true),
    randomState: randomState(),
  };
}

export interface RowSplit {
  training: Int32Array;
  /** Empty without `earlyStopping`. */
  validation: Int32Array;
}

/** Each row's place among the classes, or the number to predict for it. */
export type Targets = Int32Array | Float64Array;

/** Rows without weight are in neither part. Each class is held out in proportion, and never whole. */
export function* splitRows(
  targets: Targets,
  weights: Float64Array | null,
  options: EpochOptions,
): Work<RowSplit> {
  const { earlyStopping, validationFraction, randomState: seed } = options;
  const strata = targets instanceof Int32Array ? targets : null;
  const validation = earlyStopping
    ? yield* holdOut(targets.length, strata, weights, validationFraction, new Random(memberSeed(seed, -1)))
    : new Int32Array(0);
  const training = new Int32Array(targets.length);
  let count = 0;
  for (let i = 0, held = 0; i < targets.length; i++) {
    if (held < validation.length && validation[held] === i) held++;
    else if (weights?.[i] !== 0) training[count++] = i;
  }
  if (earlyStopping && validation.length < 2) {
    throw new InputError(
      `earlyStopping holds out ${counted(validation.length, 'row')} of ${count + validation.length}, and needs at least 2. Raise validationFraction, or turn earlyStopping off.`,
    );
  }
  return { training: training.subarray(0, count), validation };
}

/**
 * Accuracy or R², from a row of scores for each held-out row; NaN if a score is not finite. A single column
 * of scores for classes tells the class `chosen` from the rest.
 */
export function validationScore(
  scores: Matrix,
  held: Int32Array,
  { targets, weights: rowWeights }: { targets: Targets; weights: Float64Array | null },
  chosen = 1,
): number {
  if (firstNonFinite(scores.data) >= 0) return NaN;
  const pick = (values: Targets): Float64Array => new Float64Array(held).map((row) => values[row]);
  const actual = pick(targets);
  const weights = rowWeights && pick(rowWeights);
  if (targets instanceof Float64Array) return determination({ actual, predicted: scores.data, weights });
  if (scores.cols === 1)
    return meanOver(held.length, weights, (i) => Number(scores.data[i] > 0 === (actual[i] === chosen)));
  const predicted = argmaxRows(scores);
  return meanOver(held.length, weights, (i) => Number(predicted[i] === actual[i]));
}

/** The order of a pass depends on its number alone, so a saved model goes on as if it had never stopped. */
export function* epochOrder(
  rows: Int32Array,
  epoch: number,
  { shuffle, randomState: seed }: EpochOptions,
): Work<Int32Array> {
  if (!shuffle) return rows;
  const random = new Random(memberSeed(seed, epoch));
  const order = new Int32Array(rows.length);
  for (let from = 0; from < rows.length; from += PAUSE_ROWS) {
    shuffleIn(rows, from, Math.min(rows.length, from + PAUSE_ROWS), order, random);
    yield;
  }
  return order;
}

/**
 * Fisher and Yates's shuffle from the inside out, which can pause. It draws only one word a row, since it
 * is a large share of an epoch of SGD.
 */
function shuffleIn(rows: Int32Array, from: number, to: number, order: Int32Array, random: Random): void {
  for (let i = from; i < to; i++) {
    const j = (random.word() * 2 ** -32 * (i + 1)) | 0;
    order[i] = order[j];
    order[j] = rows[i];
  }
}

/** How a run of passes has gone. Plain data, so that it can be saved. */
export interface Plateau {
  /** The lowest cost so far; a score counts as its negative. */
  lowest: number;
  /** Passes since the last gain of `tol`. */
  stalled: number;
  /** The learning rate, before any decay with time. */
  rate: number;
}

export function startPlateau(rate: number): Plateau {
  return { lowest: Infinity, stalled: 0, rate };
}

export function plateauRule(): Rule<Plateau> {
  return rule(
    'a record of lowest, stalled and rate',
    (value) =>
      isRecord(value) &&
      typeof value.lowest === 'number' &&
      integer(0).accepts(value.stalled) &&
      positive().accepts(value.rate),
  );
}

/** An adaptive rate is divided by this on each plateau, until it is down to the least. */
const SLOWDOWN = 5;
const LEAST_RATE = 1e-6;

/** Records a pass in `plateau`, and tells whether to stop: after `patience` stalled passes, unless the rate can still adapt. */
export function hasSettled(
  plateau: Plateau,
  cost: number,
  { tol, patience, isAdaptive }: { tol: number | null; patience: number; isAdaptive: boolean },
): boolean {
  plateau.stalled = tol !== null && cost > plateau.lowest - tol ? plateau.stalled + 1 : 0;
  plateau.lowest = Math.min(plateau.lowest, cost);
  if (plateau.stalled < patience) return false;
  if (!isAdaptive || plateau.rate <= LEAST_RATE) return true;
  plateau.rate /= SLOWDOWN;
  plateau.stalled = 0;
  return false;
}

/** To be yielded by a fit that ran out of steps. A `tol` of 0 or null asks for that, and gets no warning. */
export function unconverged(learner: string, { maxIter, tol }: EpochOptions, step = 'epoch'): Step {
  if (!tol) return undefined;
  return warning(
    'not-converged',
    `${learner} had not converged after ${counted(maxIter, step)}. Raise maxIter or tol, and scale the features.`,
  );
}

export function refuseEarlyStopping({ earlyStopping }: EpochOptions): void {
  if (earlyStopping)
    throw new InputError(
      'partialFit makes one pass, so it cannot stop early. Turn earlyStopping off, or use fit.',
    );
}
