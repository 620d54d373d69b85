// Options that say something about each of some keys.
import { isPlainObject, isRecord } from '../describe.js';
import { rule, type Rule } from '../rules.js';

export type ByKey<Value> = Readonly<Record<string, Value>>;

export function byKeyOf<Value>(item: Rule<Value>): Rule<ByKey<Value>> {
  return rule(
    `an object in which each key has ${item.expects}`,
    (value) =>
      isRecord(value) && isPlainObject(value) && Object.values(value).every((entry) => item.accepts(entry)),
  );
}

/** What the option says of `key`, which may be any name, even `constructor`. */
export function entryFor<Value>(option: ByKey<Value>, key: string): Value | undefined {
  return Object.hasOwn(option, key) ? option[key] : undefined;
}
