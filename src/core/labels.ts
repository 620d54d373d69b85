import { InputError } from '../runtime/errors.js';
import { describe } from './describe.js';
import { rule, type Rule } from './rules.js';

/** The name of a class. The labels of one model are all of one type. */
export type Label = number | string | boolean;

export interface EncodedLabels {
  /** The distinct labels, sorted: numbers by value, strings by code unit, false before true. */
  classes: Label[];
  /** Each row's place in `classes`. */
  codes: Int32Array;
}

function isLabel(value: unknown): value is Label {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

function checkLabel(name: string, row: number, label: unknown, like: unknown): void {
  if (!isLabel(label)) {
    throw new InputError(
      `${name} at row ${row} is ${describe(label)}. A label must be a finite number, a string or a boolean.`,
    );
  }
  if (typeof label !== typeof like) {
    throw new InputError(
      `${name} at row ${row} is ${describe(label)}, but another label is ${describe(like)}. Give all labels one type.`,
    );
  }
}

/** Checks that every entry is a label of the same type as `like`. */
export function checkLabels(
  name: string,
  list: ArrayLike<unknown>,
  like = list[0],
): asserts list is ArrayLike<Label> {
  for (let i = 0; i < list.length; i++) checkLabel(name, i, list[i], like);
}

export function encodeLabels(name: string, list: ArrayLike<unknown>): EncodedLabels {
  const firstSeen = new Map<unknown, number>();
  const codes = new Int32Array(list.length);
  // Two classes are the usual case, and comparing is several times faster than hashing. NaN equals nothing.
  let [first, second]: unknown[] = [NaN, NaN];
  for (let i = 0; i < codes.length; i++) {
    const label = list[i];
    const isSecond = Number(label === second);
    codes[i] = isSecond;
    if (isSecond + Number(label === first) > 0) continue;
    let code = firstSeen.get(label);
    if (code === undefined) {
      checkLabel(name, i, label, list[0]);
      firstSeen.set(label, (code = firstSeen.size));
      if (code === 0) first = label;
      if (code === 1) second = label;
    }
    codes[i] = code;
  }
  const sorted = ([...firstSeen] as [Label, number][]).sort(([a], [b]) => (a < b ? -1 : 1));
  const places = new Int32Array(sorted.length);
  sorted.forEach(([, code], place) => (places[code] = place));
  for (let i = 0; i < codes.length; i++) codes[i] = places[codes[i]];
  return { classes: sorted.map(([label]) => label), codes };
}

/** The rule for a saved model's classes. */
export function sortedClasses(): Rule<Label[]> {
  const inOrder = (label: unknown, i: number, all: unknown[]): boolean =>
    isLabel(label) && (i === 0 || (typeof label === typeof all[0] && (all[i - 1] as Label) < label));
  return rule(
    'two or more sorted labels of one type',
    (value) => Array.isArray(value) && value.length > 1 && value.every(inOrder),
  );
}

/** Each label's place in `classes`. `stray` makes the error for a row whose label is not among them. */
export function placesAmong(
  classes: readonly Label[],
  labels: ArrayLike<unknown>,
  stray: (row: number) => InputError,
): Int32Array {
  const places = new Map<unknown, number>(classes.map((label, place) => [label, place]));
  const codes = new Int32Array(labels.length);
  for (let i = 0; i < codes.length; i++) {
    const place = places.get(labels[i]);
    if (place === undefined) throw stray(i);
    codes[i] = place;
  }
  return codes;
}

/**
 * The scores that a classifier gives a row: two classes need only one between them. The rules for a saved state are
 * made before its `classes` is checked, so that may be anything.
 */
export function outputsFor(classes: unknown): number {
  return Array.isArray(classes) && classes.length > 2 ? classes.length : 1;
}
