// What learners that pass over their rows many times share: the order of the rows, the rows held out, and
// when to stop.
import { InputError } from '../runtime/errors.js';
import { warning, type Step, type Work } from '../runtime/work.js';
import { counted, isRecord } from './describe.js';
import { firstNonFinite } from './floats.js';
import type { Matrix } from './matrix.js';
import { option, type OptionSpec } from './options.js';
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
  const share = rule<number>(
    'a number between 0 and 1',
    (value) => typeof value === 'number' && value > 0 && value < 1,
  );
  return {
    maxIter: option(integer(1, MOST_EPOCHS), defaults.maxIter),
    tol: option(orNull(nonNegative()), defaults.tol),
    nIterNoChange: option(integer(1), defaults.nIterNoChange),
    earlyStopping: option(boolean(), false),
    validationFraction: option(share, 0.1),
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

/** Rows handled between two chances to pause. */
const PAUSE_ROWS = 2 ** 16;

/** Rows without weight are in neither part. Each class is held out in proportion, and never whole. */
export function* splitRows(
  targets: Targets,
  weights: Float64Array | null,
  options: EpochOptions,
): Work<RowSplit> {
  const usable = new Int32Array(targets.length);
  let count = 0;
  for (let i = 0; i < usable.length; i++) if (!weights || weights[i] > 0) usable[count++] = i;
  const rows = usable.subarray(0, count);
  if (!options.earlyStopping) return { training: rows, validation: new Int32Array(0) };

  const codes = targets instanceof Int32Array ? targets : new Int32Array(targets.length);
  const unseen = new Int32Array(codes.reduce((most, code) => Math.max(most, code)) + 1);
  for (let k = 0; k < count; k++) unseen[codes[rows[k]]]++;
  const wanted = heldOutCounts(unseen, options.validationFraction);
  const validation = new Int32Array(wanted.reduce((sum, share) => sum + share));
  if (validation.length < 2) {
    throw new InputError(
      `earlyStopping holds out ${counted(validation.length, 'row')} of ${count}, and needs at least 2. Raise validationFraction, or turn earlyStopping off.`,
    );
  }
  const random = new Random(memberSeed(options.randomState, -1));
  let held = 0;
  for (let k = 0; k < count; k++) {
    if (k % PAUSE_ROWS === 0) yield;
    const code = codes[rows[k]];
    if (random.below(unseen[code]--) < wanted[code]) {
      wanted[code]--;
      validation[held++] = rows[k];
    } else {
      rows[k - held] = rows[k];
    }
  }
  return { training: rows.subarray(0, count - held), validation };
}

/** What rounding gives one class too many is taken from the next. */
function heldOutCounts(sizes: Int32Array, fraction: number): Int32Array {
  let due = 0;
  return sizes.map((size) => {
    due += fraction * size;
    const held = Math.max(0, Math.min(size - 1, Math.ceil(due - 1e-9)));
    due -= held;
    return held;
  });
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
