import { InputError } from '../runtime/errors.js';
import { describe, isList, isRecord, nearestName } from './describe.js';
import type { Rule } from './rules.js';

export interface Option<Value, All = unknown> {
  readonly rule: Rule<Value>;
  /** The default, which may depend on the options listed before this one. */
  fallback(earlier: All): Value;
}

export type OptionSpec<Options> = { [Name in keyof Options]-?: Option<Options[Name], Options> };

export function option<Value>(rule: Rule<Value>, fallback: NoInfer<Value>): Option<Value> {
  return { rule, fallback: () => fallback };
}

/** An option without a default. */
export function required<Value>(rule: Rule<Value>, usage: string): Option<Value> {
  return {
    rule,
    fallback: (): never => {
      throw new InputError(usage);
    },
  };
}

/** What takes the place of scikit-learn's options that we do not have. */
function ourWay(name: string): string | undefined {
  const plain = name.toLowerCase().replaceAll('_', '');
  if (plain === 'njobs') return 'Every core is used by default; configure({ threads }) changes that.';
  if (plain === 'verbose') return 'Follow a fit with fit(X, y, { onProgress }).';
  if (plain === 'copy' || plain === 'copyx') return 'Input is never changed.';
  if (plain === 'warmstart')
    return 'Every fit starts afresh; start a solver from known parameters with `initial`, where there is one.';
  return undefined;
}

function unknownOption(owner: string, name: string, known: string[]): InputError {
  const nearest = nearestName(name, known);
  const listed = known.length > 0 ? `Its options are ${known.join(', ')}.` : 'It has none.';
  const hint = ourWay(name) ?? (nearest === undefined ? listed : `Did you mean ${nearest}?`);
  return new InputError(`${owner} has no option ${name}. ${hint}`);
}

/** Lists and plain objects are copied and frozen, so that options cannot change after their check. */
export function snapshot(value: unknown): unknown {
  if (isList(value)) return Object.freeze(Array.from(value, snapshot));
  if (value instanceof Map) return new Map(value);
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, snapshot(item)])));
}

/** A choice in scikit-learn's spelling, such as 'log_loss', becomes ours. */
function respelled(value: unknown, rule: Rule<unknown>): unknown {
  if (typeof value !== 'string' || !value.includes('_')) return value;
  const ours = value.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return [value, ours].find((spelling) => rule.accepts(spelling)) ?? value;
}

/** The options that `given` names, checked. One that is `undefined` counts as not named. */
export function checkOptions<Options>(
  owner: string,
  given: unknown,
  rules: { [Name in keyof Options]-?: { rule: Rule<Options[Name]> } },
): Partial<Options> {
  if (!isRecord(given))
    throw new InputError(`${owner} takes its options as an object, and got ${describe(given)}.`);
  if (typeof given.fit === 'function')
    throw new InputError(
      `${owner} takes its options as an object, and got an estimator. Name it: { estimator }.`,
    );
  const checked: Record<string, unknown> = {};
  for (const name of Object.keys(given)) {
    const typed = given[name];
    if (!Object.hasOwn(rules, name)) throw unknownOption(owner, name, Object.keys(rules));
    if (typed === undefined) continue;
    const { rule } = rules[name as keyof Options];
    const value = respelled(typed, rule);
    if (!rule.accepts(value))
      throw new InputError(`${owner}: ${name} must be ${rule.expects}, and got ${describe(value)}.`);
    checked[name] = value;
  }
  return checked as Partial<Options>;
}

/** Every option: those given, checked and copied, and the defaults of the rest. */
export function resolveOptions<Options>(
  owner: string,
  given: unknown,
  spec: OptionSpec<Options>,
): Readonly<Options> {
  const checked = checkOptions<Options>(owner, given, spec);
  const options = {} as Options;
  for (const name of Object.keys(spec) as (keyof Options)[]) {
    options[name] = snapshot(
      name in checked ? checked[name] : spec[name].fallback(options),
    ) as Options[keyof Options];
  }
  return Object.freeze(options);
}
