import { InputError } from '../runtime/errors.js';
import type { ClassificationData } from './classifier.js';
import { isRecord } from './describe.js';
import type { Label } from './labels.js';
import { sumOf } from './lists.js';
import { option, type Option } from './options.js';
import { nonNegative, rule } from './rules.js';

/** How much each class counts: by label (1 where not named), or `'balanced'`, so that all classes weigh the same in total. */
export type ClassWeight = 'balanced' | Readonly<Record<string, number>> | ReadonlyMap<Label, number> | null;

function namedWeights(given: object): [unknown, unknown][] {
  return given instanceof Map ? [...(given as Map<unknown, unknown>)] : Object.entries(given);
}

export function classWeight(): Option<ClassWeight> {
  const accepts = (value: unknown): boolean =>
    value === null ||
    value === 'balanced' ||
    (isRecord(value) && namedWeights(value).every(([, weight]) => nonNegative().accepts(weight)));
  return option(
    rule<ClassWeight>(`'balanced', an object or Map from labels to weights of 0 or more, or null`, accepts),
    null,
  );
}

/** The total weight of the rows of each class. */
export function classTotals({ classes, codes, weights }: Omit<ClassificationData, 'X'>): Float64Array {
  const totals = new Float64Array(classes.length);
  for (let i = 0; i < codes.length; i++) totals[codes[i]] += weights ? weights[i] : 1;
  return totals;
}

function weightOfEachClass(
  choice: NonNullable<ClassWeight>,
  data: Omit<ClassificationData, 'X'>,
): Float64Array {
  if (choice === 'balanced') {
    const totals = classTotals(data);
    const fairShare = sumOf(totals) / totals.length;
    return totals.map((total) => (total > 0 ? fairShare / total : 0));
  }
  const names = data.classes.map(String);
  const given = new Map(namedWeights(choice).map(([label, weight]) => [String(label), weight as number]));
  // A class may be absent from a fold or a sample; a stray name beside a class without a weight is a slip.
  const stray = [...given.keys()].find((name) => !names.includes(name));
  if (stray !== undefined && names.some((name) => !given.has(name))) {
    throw new InputError(
      `classWeight names ${stray}, which is not in y. The classes are ${names.slice(0, 20).join(', ')}.`,
    );
  }
  return Float64Array.from(names, (name) => given.get(name) ?? 1);
}

/** Each row's sample weight times the weight of its class; null when all rows count alike. */
export function rowWeights(choice: ClassWeight, data: Omit<ClassificationData, 'X'>): Float64Array | null {
  const { codes, weights } = data;
  if (choice === null) return weights;
  const byClass = weightOfEachClass(choice, data);
  const combined = new Float64Array(codes.length);
  for (let i = 0; i < codes.length; i++) combined[i] = byClass[codes[i]] * (weights ? weights[i] : 1);
  if (combined.some((weight) => weight > 0)) return combined;
  throw new InputError(
    'With this classWeight no row has any weight. Give at least one class that is in y a positive weight.',
  );
}
