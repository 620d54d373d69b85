// Reading the labels that classification metrics compare.
import { counted, describe, isRecord } from '../core/describe.js';
import { readWeights } from '../core/floats.js';
import { checkLabels, encodeLabels, type EncodedLabels, type Label } from '../core/labels.js';
import { option, resolveOptions, type Option, type OptionSpec } from '../core/options.js';
import { readList } from '../core/rows.js';
import { either, finite, listOf, oneOf, orNull, rule, type Rule } from '../core/rules.js';
import type { ScoreOptions } from '../core/scores.js';
import { InputError } from '../runtime/errors.js';
import { complete, warning, type Work } from '../runtime/work.js';

export type Labels = ArrayLike<Label>;

function label(): Rule<Label> {
  return either(
    finite(),
    rule<string | boolean>(
      'a string or a boolean',
      (value) => typeof value === 'string' || typeof value === 'boolean',
    ),
  );
}

export function posLabelOption(): Option<Label | null> {
  return option(orNull(label()), null);
}

export function labelsOption(): Option<Labels | null> {
  const distinct = (value: unknown): boolean =>
    listOf(label()).accepts(value) && value.length > 0 && new Set(Array.from(value)).size === value.length;
  return option(orNull(rule<Labels>('a list of distinct labels', distinct)), null);
}

/** Every option of a metric. The weights are passed on as they are, to be checked with their rows. */
export function metricOptions<Options extends ScoreOptions>(
  call: string,
  given: Partial<Options>,
  spec: OptionSpec<Omit<Options, 'sampleWeight'>>,
): Options {
  const rest = isRecord(given) ? { ...given, sampleWeight: undefined } : given;
  const all = { ...spec, sampleWeight: option(oneOf(null), null) } as OptionSpec<Options>;
  return { ...resolveOptions(call, rest, all), sampleWeight: given.sampleWeight };
}

export function warn(code: string, message: string): void {
  complete(
    (function* (): Work {
      yield warning(code, message);
    })(),
  );
}

export function listed(classes: readonly Label[]): string {
  const shown = classes.slice(0, 10).map((name) => JSON.stringify(name));
  return `${shown.join(', ')}${classes.length > shown.length ? ', …' : ''}`;
}

/** Two lists of labels, as places in `classes`. */
export interface Comparison {
  /** The labels asked for, in their order, and then the others that occur, sorted. */
  classes: Label[];
  /** How many of `classes` the result covers. */
  shown: number;
  actual: Int32Array;
  predicted: Int32Array;
  weights: Float64Array | null;
}

/** Checks that two lists hold labels of one kind, and reads the weights of their rows. */
export function readLabelPairs(
  yTrue: unknown,
  yPred: unknown,
  labels: Labels | null,
  sampleWeight: unknown,
): { actual: Labels; predicted: Labels; weights: Float64Array | null } {
  const actual = readList('yTrue', yTrue);
  const match = { owner: 'yTrue', rows: actual.length };
  const predicted = readList('yPred', yPred, match);
  checkLabels('yTrue', actual);
  checkLabels('yPred', predicted, actual[0]);
  if (labels) checkLabels('labels', labels, actual[0]);
  const row = firstFraction(predicted);
  if (row >= 0 && firstFraction(actual) < 0 && firstFraction(labels ?? []) < 0) {
    throw new InputError(
      `yPred at row ${row} is ${describe(predicted[row])}, but the labels of yTrue are whole numbers. Pass what predict returns, not scores or probabilities.`,
    );
  }
  return { actual, predicted, weights: readWeights(sampleWeight, match) };
}

function firstFraction(labels: Labels): number {
  if (typeof labels[0] === 'number')
    for (let i = 0; i < labels.length; i++) if (!Number.isInteger(labels[i])) return i;
  return -1;
}

export function compare(
  yTrue: unknown,
  yPred: unknown,
  labels: Labels | null,
  sampleWeight: unknown,
): Comparison {
  const { actual, predicted, weights } = readLabelPairs(yTrue, yPred, labels, sampleWeight);
  const [truth, guess] = [encodeLabels('yTrue', actual), encodeLabels('yPred', predicted)];
  const seen = encodeLabels('yTrue', [...truth.classes, ...guess.classes]).classes;
  const classes = [...new Set([...Array.from(labels ?? []), ...seen])];
  return {
    classes,
    shown: (labels ?? classes).length,
    actual: recode(truth, classes),
    predicted: recode(guess, classes),
    weights,
  };
}

/** Each row's place in `classes`, which must hold all of its own. */
export function recode(encoded: EncodedLabels, classes: readonly Label[]): Int32Array {
  const placeOf = new Map(classes.map((name, place) => [name, place]));
  const places = Int32Array.from(encoded.classes, (name) => placeOf.get(name) ?? -1);
  if (places.includes(-1)) {
    const stray = describe(encoded.classes[places.indexOf(-1)]);
    throw new InputError(`yTrue holds ${stray}, which is not in labels. List every class.`);
  }
  const { codes } = encoded;
  for (let i = 0; i < codes.length; i++) codes[i] = places[codes[i]];
  return codes;
}

/**
 * The place of the positive class among `classes`, or -1 where no row has it. It is `posLabel`, or else the greater of
 * two. Of a class that is alone, only 0 or 1, −1 or 1, and false or true say which side it is on.
 */
export function positivePlace(call: string, classes: readonly Label[], posLabel: Label | null): number {
  const [first, second] = classes;
  if (posLabel !== null) {
    if (classes.includes(posLabel) || (classes.length === 1 && typeof posLabel === typeof first))
      return classes.indexOf(posLabel);
    throw new InputError(
      `${call}: posLabel is ${describe(posLabel)}. Choose one of the labels: ${listed(classes)}.`,
    );
  }
  if (classes.length === 2) return Number(second > first);
  if (classes.length === 1 && typeof first !== 'string' && [-1, 0, 1].includes(Number(first)))
    return Number(first) === 1 ? 0 : -1;
  throw new InputError(
    `${call} cannot tell which is positive from ${counted(classes.length, 'label')} (${listed(classes)}). Name it with posLabel.`,
  );
}
