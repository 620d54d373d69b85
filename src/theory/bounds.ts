// How many examples learning takes, and how far training error can be trusted (Mitchell, Machine Learning, chapter 7).
import { describe } from '../core/describe.js';
import { option, required, resolveOptions, type Option } from '../core/options.js';
import { boolean, integer, listOf, nonNegative, orNull, rule, type Rule } from '../core/rules.js';
import { InputError, NumericalError } from '../runtime/errors.js';

/** The size of a finite hypothesis class. Give one of the two. */
export interface ClassSize {
  /** |H|, the number of hypotheses. */
  hypotheses?: number | null;
  /** ln |H|, for a class too large to count in a number. */
  logHypotheses?: number | null;
}

/** How rich a hypothesis class is. Give one of the three. */
export interface ClassCapacity extends ClassSize {
  vcDimension?: number | null;
}

export interface ExhaustionBoundOptions extends ClassSize {
  /** The true error that is tolerated. */
  epsilon: number;
  /** The number of training examples. */
  samples: number;
}

export interface SampleComplexityOptions extends ClassCapacity {
  /** The true error that is tolerated; with `agnostic`, its excess over the training error. */
  epsilon: number;
  /** The chance of failure that is tolerated. */
  delta: number;
  /** Whether the target may lie outside the class. The default is false. */
  agnostic?: boolean;
}

export interface ErrorBoundOptions extends ClassCapacity {
  trainingError: number;
  /** The number of training examples. */
  samples: number;
  /** The chance that the bound fails. */
  delta: number;
}

type Measures<Names extends keyof ClassCapacity> = Record<Names, Option<number | null>>;

function numberThat(expects: string, holds: (value: number) => boolean): Rule<number> {
  return rule(expects, (value) => Number.isFinite(value) && holds(value as number));
}

function needed(call: string, name: string, valueRule: Rule<number>): Option<number> {
  return required(valueRule, `${call} needs ${name}: ${valueRule.expects}.`);
}

function chance(): Rule<number> {
  return numberThat('a number above 0 and below 1', (value) => value > 0 && value < 1);
}

function sizeOptions(): Measures<keyof ClassSize> {
  const count = numberThat('a finite number, 1 or more (for more, give logHypotheses)', (size) => size >= 1);
  return { hypotheses: option(orNull(count), null), logHypotheses: option(orNull(nonNegative()), null) };
}

function capacityOptions(): Measures<keyof ClassCapacity> {
  return { ...sizeOptions(), vcDimension: option(orNull(integer(0)), null) };
}

/** ln |H|, after checking that the class is measured in exactly one way. It is 0 where that way is its VC dimension. */
function logSizeOf(call: string, measures: ClassCapacity): number {
  const names = Object.keys(measures) as (keyof ClassCapacity)[];
  const given = names.filter((name) => measures[name] !== null);
  if (given.length === 1) return measures.logHypotheses ?? Math.log(measures.hypotheses ?? 1);
  throw new InputError(
    `${call} needs exactly one of ${names.join(', ')}, and got ${given.join(' and ') || 'none'}.`,
  );
}

/** Vapnik's bound on true error less training error. It says nothing until the examples outnumber the dimension. */
function vcGap(dimension: number, samples: number, delta: number): number {
  if (samples <= dimension) return Infinity;
  const growth = dimension === 0 ? 0 : dimension * (Math.log(samples / dimension) + Math.LN2 + 1);
  return Math.sqrt((growth + Math.log(4) - Math.log(delta)) / samples);
}

/** The least whole number that is enough, given that every larger one is too. */
function leastThat(isEnough: (count: number) => boolean): number {
  let [low, high] = [0, 1];
  while (high < Infinity && !isEnough(high)) [low, high] = [high, 2 * high];
  for (;;) {
    const middle = Math.floor(low / 2 + high / 2);
    if (middle === low || middle === high) return high;
    if (isEnough(middle)) high = middle;
    else low = middle;
  }
}

/**
 * The number of conjunctions over attributes with these numbers of values: 1 + Π (kᵢ + 1). Each attribute is free
 * or has one value, and one more hypothesis rejects everything.
 */
export function conjunctionCount(domainSizes: ArrayLike<number>): number {
  const sizes = listOf(integer(1));
  if (!sizes.accepts(domainSizes))
    throw new InputError(
      `conjunctionCount: domainSizes must be ${sizes.expects}, and got ${describe(domainSizes)}.`,
    );
  const count = 1 + Array.from(domainSizes).reduce((product, size) => product * (size + 1), 1);
  if (count < Infinity) return count;
  throw new NumericalError(
    'There are more conjunctions than a number can hold. Give the bounds logHypotheses: the sum of Math.log(size + 1).',
  );
}

/**
 * At most this is the chance that some hypothesis fits all the examples and yet has a true error above ε:
 * |H| e^(−εm), or 1 if that is more.
 *
 * @example
 * exhaustionBound({ hypotheses: 973, epsilon: 0.1, samples: 100 }); // 0.044
 */
export function exhaustionBound(options: ExhaustionBoundOptions): number {
  const call = 'exhaustionBound';
  const { epsilon, samples, ...size } = resolveOptions<Required<ExhaustionBoundOptions>>(call, options, {
    epsilon: needed(call, 'epsilon', chance()),
    samples: needed(call, 'samples', integer(0)),
    ...sizeOptions(),
  });
  return Math.min(1, Math.exp(logSizeOf(call, size) - epsilon * samples));
}

/**
 * A number of examples that is enough, with probability 1 − δ, for every consistent hypothesis to have a true error
 * of at most ε; with `agnostic`, for a hypothesis's true error to be at most ε above its training error.
 *
 * @example
 * sampleComplexity({ hypotheses: 973, epsilon: 0.1, delta: 0.05 }); // 99
 */
export function sampleComplexity(options: SampleComplexityOptions): number {
  const call = 'sampleComplexity';
  const { epsilon, delta, agnostic, ...capacity } = resolveOptions<Required<SampleComplexityOptions>>(
    call,
    options,
    {
      epsilon: needed(call, 'epsilon', chance()),
      delta: needed(call, 'delta', chance()),
      agnostic: option(boolean(), false),
      ...capacityOptions(),
    },
  );
  const logSize = logSizeOf(call, capacity);
  const dimension = capacity.vcDimension;
  let samples: number;
  if (dimension === null) samples = (logSize - Math.log(delta)) / (agnostic ? 2 * epsilon ** 2 : epsilon);
  else if (agnostic) samples = leastThat((count) => vcGap(dimension, count, delta) <= epsilon);
  else samples = (4 * (1 - Math.log2(delta)) + 8 * dimension * Math.log2(13 / epsilon)) / epsilon;
  if (samples < Infinity) return Math.ceil(samples);
  throw new NumericalError(`${call}: that takes more examples than a number can hold. Raise epsilon.`);
}

/** With probability 1 − δ, a hypothesis with this training error has a true error of at most the result. */
export function errorBound(options: ErrorBoundOptions): number {
  const call = 'errorBound';
  const share = numberThat('a number from 0 to 1', (value) => value >= 0 && value <= 1);
  const { trainingError, samples, delta, ...capacity } = resolveOptions<Required<ErrorBoundOptions>>(
    call,
    options,
    {
      trainingError: needed(call, 'trainingError', share),
      samples: needed(call, 'samples', integer(1)),
      delta: needed(call, 'delta', chance()),
      ...capacityOptions(),
    },
  );
  const logSize = logSizeOf(call, capacity);
  const gap =
    capacity.vcDimension === null
      ? Math.sqrt((logSize - Math.log(delta)) / (2 * samples))
      : vcGap(capacity.vcDimension, samples, delta);
  return Math.min(1, trainingError + gap);
}
