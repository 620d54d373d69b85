// What an option, or a field of a saved model, may hold.
import { isList } from './describe.js';
import { firstNonFinite } from './floats.js';

export interface Rule<Value> {
  /** Completes "… must be". */
  readonly expects: string;
  accepts(value: unknown): value is Value;
}

export function rule<Value>(expects: string, accepts: (value: unknown) => boolean): Rule<Value> {
  return { expects, accepts: accepts as Rule<Value>['accepts'] };
}

/** For a value that is checked later, together with what it must match. */
export function anything<Value>(): Rule<Value> {
  return rule('anything', () => true);
}

export function boolean(): Rule<boolean> {
  return rule('true or false', (value) => typeof value === 'boolean');
}

export function finite(): Rule<number> {
  return rule('a finite number', Number.isFinite);
}

export function positive(): Rule<number> {
  return rule('a number above 0', (value) => Number.isFinite(value) && (value as number) > 0);
}

export function nonNegative(): Rule<number> {
  return rule('a number, 0 or more', (value) => Number.isFinite(value) && (value as number) >= 0);
}

/** Like `positive`, but Infinity is allowed, for the purpose that `meaning` gives. */
export function aboveZero(meaning: string): Rule<number> {
  return rule(
    `a number above 0, or Infinity for ${meaning}`,
    (value) => typeof value === 'number' && value > 0,
  );
}

/** Like `nonNegative`, but Infinity is allowed. */
export function notBelowZero(): Rule<number> {
  return rule(nonNegative().expects, (value) => typeof value === 'number' && value >= 0);
}

export function fromZeroTo(most: number): Rule<number> {
  return rule(`a number from 0 to ${most}`, (value) => nonNegative().accepts(value) && value <= most);
}

export function string(): Rule<string> {
  return rule('a string', (value) => typeof value === 'string');
}

export function integer(least: number, most = Infinity): Rule<number> {
  const range = most === Infinity ? `, ${least} or more` : ` from ${least} to ${most}`;
  return rule(
    `a whole number${range}`,
    (value) => Number.isSafeInteger(value) && (value as number) >= least && (value as number) <= most,
  );
}

export function callback<Value extends (...args: never[]) => unknown>(): Rule<Value> {
  return rule('a function', (value) => typeof value === 'function');
}

export function oneOf<const Value extends string | null>(...choices: Value[]): Rule<Value> {
  const spelled = choices.map((choice) => (choice === null ? 'null' : `'${choice}'`));
  const expects = spelled.length > 1 ? `one of ${spelled.join(', ')}` : spelled[0];
  return rule(expects, (value) => choices.includes(value as Value));
}

export function either<First, Second>(first: Rule<First>, second: Rule<Second>): Rule<First | Second> {
  return rule(
    `${first.expects}, or ${second.expects}`,
    (value) => first.accepts(value) || second.accepts(value),
  );
}

export function orNull<Value>(inner: Rule<Value>): Rule<Value | null> {
  return either(inner, oneOf(null));
}

export function listOf<Item>(item: Rule<Item>): Rule<ArrayLike<Item>> {
  const expects = `a list in which each item is ${item.expects}`;
  return rule(expects, (value) => isList(value) && Array.from(value).every((entry) => item.accepts(entry)));
}

/** An array of that length, in which `item` accepts each entry at its place. */
export function arrayOf<Item>(
  length: number,
  expects: string,
  item: (value: unknown, place: number) => boolean,
): Rule<Item[]> {
  return rule(expects, (value) => Array.isArray(value) && value.length === length && value.every(item));
}

/** A Float64Array of that length, whose entries are finite unless `entry` says otherwise. */
export function floats(length: number, entry?: (value: number) => boolean): Rule<Float64Array> {
  const accepts = (value: unknown): boolean =>
    value instanceof Float64Array &&
    value.length === length &&
    (entry ? value.every(entry) : firstNonFinite(value) < 0);
  return rule(`a Float64Array of ${length} usable numbers`, accepts);
}

/** Whether `value` is an Int32Array within [least, end). A loop is ten times as fast as `every`. */
export function areIntsWithin(value: unknown, least: number, end: number): value is Int32Array {
  if (!(value instanceof Int32Array)) return false;
  for (let i = 0; i < value.length; i++) if (!(value[i] >= least && value[i] < end)) return false;
  return true;
}
