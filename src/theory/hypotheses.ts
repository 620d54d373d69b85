// Writing a hypothesis down, and measuring how often it is wrong.
import { describe, isList, isRecord } from '../core/describe.js';
import type { Label } from '../core/labels.js';
import { option, resolveOptions } from '../core/options.js';
import { Random, randomState } from '../core/random.js';
import { categoryOf } from '../core/records/cells.js';
import { readRecords } from '../core/records/table.js';
import { readList } from '../core/rows.js';
import { integer } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import type { Hypothesis } from './concept/conjunction.js';
import { readTruths } from './truths.js';

/** A conjunction over records, or any yes-or-no function of an instance. */
export type Concept<Instance> = Readonly<Hypothesis> | ((instance: Instance) => boolean);

export interface TrueErrorOptions {
  /** How many instances to draw. The default is 10,000. */
  samples?: number;
  /** Seeds the generator that the sampler is given. The default is 0. */
  randomState?: number;
}

/** A sampled probability, with Wilson's 95% interval. */
export interface ErrorEstimate {
  estimate: number;
  low: number;
  high: number;
}

/** The 97.5th percentile of the standard normal distribution. */
const Z = 1.959963984540054;

/** The constraints of a conjunction that is not null. */
function constraintsOf(name: string, hypothesis: unknown): [string, Label][] {
  if (!isRecord(hypothesis) || hypothesis instanceof Map || typeof hypothesis.fit === 'function') {
    throw new InputError(
      `${name} must be a hypothesis such as { sky: 'Sunny' } or null, and got ${describe(hypothesis)}. From a model, take its hypothesis or a member of specific or general.`,
    );
  }
  return Object.entries(hypothesis).map(([key, cell]) => {
    const value = categoryOf(cell) ?? null;
    if (value !== null) return [key, value];
    throw new InputError(
      `${name} at key ${JSON.stringify(key)} is ${describe(cell)}, where a string, a finite number or a boolean is needed. Leave out an attribute that is free.`,
    );
  });
}

/** Checks a concept, and returns the function that gives its answer for each of a list of instances. */
function readConcept(
  name: string,
  concept: unknown,
  listName: string,
): (instances: ArrayLike<unknown>) => boolean[] {
  if (typeof concept === 'function') {
    return (instances) =>
      Array.from(instances, (instance) => {
        const answer = (concept as (instance: unknown) => unknown)(instance);
        if (typeof answer === 'boolean') return answer;
        throw new InputError(`${name} must return true or false, and returned ${describe(answer)}.`);
      });
  }
  const constraints = concept === null ? [] : constraintsOf(name, concept);
  return (instances) => {
    const answers = Array.from(instances, () => concept !== null);
    if (constraints.length === 0) return answers;
    const table = readRecords(
      listName,
      instances,
      constraints.map(([key]) => key),
    );
    for (const [j, cells] of table.columns().entries()) {
      const wanted = String(constraints[j][1]);
      for (const [row, cell] of cells.entries()) {
        const value = categoryOf(cell) ?? null;
        if (value === null)
          throw new InputError(
            `${table.place(row, j)} is ${describe(cell)}, but ${name} needs a value there.`,
          );
        if (String(value) !== wanted) answers[row] = false;
      }
    }
    return answers;
  };
}

function countDifferences(first: boolean[], second: boolean[]): number {
  return first.reduce((count, answer, i) => count + Number(answer !== second[i]), 0);
}

/**
 * A hypothesis as text. Given the attributes, it is in the textbook's notation, with ? for any value and ∅ for none.
 * A number in their place is ignored, so that this can be handed to `map`.
 *
 * @example
 * formatHypothesis({ sky: 'Sunny', air: 'Warm' }); // 'sky = Sunny ∧ air = Warm'
 * formatHypothesis({ sky: 'Sunny' }, ['sky', 'air']); // '⟨Sunny, ?⟩'
 */
export function formatHypothesis(
  hypothesis: Readonly<Hypothesis>,
  attributes?: readonly string[] | number,
): string {
  const constraints = new Map(hypothesis === null ? [] : constraintsOf('hypothesis', hypothesis));
  const free = hypothesis === null ? '∅' : '?';
  if (attributes === undefined || typeof attributes === 'number')
    return Array.from(constraints, ([key, value]) => `${key} = ${String(value)}`).join(' ∧ ') || free;

  const keys = Array.from(readList('attributes', attributes), String);
  const stray = [...constraints.keys()].find((key) => !keys.includes(key));
  if (stray !== undefined)
    throw new InputError(
      `The hypothesis constrains ${JSON.stringify(stray)}, which is not among the attributes.`,
    );
  return `⟨${keys.map((key) => constraints.get(key) ?? free).join(', ')}⟩`;
}

/** The share of the examples that the hypothesis gets wrong. */
export function trainingError<Instance>(
  hypothesis: Concept<Instance>,
  X: readonly Instance[],
  y: ArrayLike<boolean>,
): number {
  const answersFor = readConcept('hypothesis', hypothesis, 'X');
  if (!isList(X)) throw new InputError(`X must be a list of examples, and got ${describe(X)}.`);
  const labels = readTruths('y', y, { owner: 'X', rows: X.length });
  return countDifferences(answersFor(X), labels) / labels.length;
}

/** Whether the hypothesis gets every example right. */
export function isConsistent<Instance>(
  hypothesis: Concept<Instance>,
  X: readonly Instance[],
  y: ArrayLike<boolean>,
): boolean {
  return trainingError(hypothesis, X, y) === 0;
}

/**
 * Estimates the chance that the hypothesis and the target concept disagree on a fresh instance. The sampler draws one
 * instance; it is given a seeded source of uniform numbers in [0, 1), which makes the result repeatable.
 *
 * @example
 * trueError((x) => x > 0.4, (x) => x > 0.5, (random) => random()); // about 0.1
 */
export function trueError<Instance>(
  hypothesis: Concept<Instance>,
  concept: Concept<Instance>,
  sampler: (random: () => number) => Instance,
  options: TrueErrorOptions = {},
): ErrorEstimate {
  const guessesFor = readConcept('hypothesis', hypothesis, 'The sample');
  const truthsFor = readConcept('concept', concept, 'The sample');
  if (typeof sampler !== 'function')
    throw new InputError(`sampler must be a function that draws one instance, and got ${describe(sampler)}.`);
  const { samples, randomState: seed } = resolveOptions<Required<TrueErrorOptions>>('trueError', options, {
    samples: option(integer(1), 10_000),
    randomState: randomState(),
  });

  const random = new Random(seed);
  const uniform = (): number => random.uniform();
  let wrong = 0;
  for (let i = 0; i < samples; i++) {
    // One at a time, since a sampler may hand back the same object, changed.
    const drawn = [sampler(uniform)];
    wrong += countDifferences(guessesFor(drawn), truthsFor(drawn));
  }
  const centre = wrong + Z ** 2 / 2;
  const reach = Z * Math.sqrt((wrong * (samples - wrong)) / samples + Z ** 2 / 4);
  return {
    estimate: wrong / samples,
    low: wrong === 0 ? 0 : (centre - reach) / (samples + Z ** 2),
    high: wrong === samples ? 1 : (centre + reach) / (samples + Z ** 2),
  };
}
