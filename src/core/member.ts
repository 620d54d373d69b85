// How an estimator drives those inside it. Ours hand over their work, so that progress, cancelling and
// warnings pass through; a user's own needs only `fit` and `clone`, and is called as it is.
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { isRecord } from './describe.js';
import { Estimator, type FitOptions } from './estimator.js';
import { memberSeed } from './random.js';
import { arrayOf, rule, type Rule } from './rules.js';

/** Any estimator, ours or a user's own. */
export interface Member {
  fit(X: never, y: never, options?: FitOptions): unknown;
  /** An unfitted copy. */
  clone(overrides?: never): Member;
}

/** Each public method beside the internal one that does its work. */
export const WORK_OF = {
  fit: 'fitting',
  predict: 'predicting',
  predictProba: 'predictingProba',
  decisionFunction: 'deciding',
  transform: 'transforming',
} as const;

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** Stand-ins for methods that an option has turned off. They only throw, naming that option. */
export const refusals = new WeakSet<object>();

export function has(member: object, method: string): boolean {
  const found = (member as Methods)[method];
  return typeof found === 'function' && !refusals.has(found);
}

export function memberWith<Found extends Member = Member>(...methods: string[]): Rule<Found> {
  const needed = ['fit', 'clone', ...methods];
  return rule(
    `an estimator with the methods ${needed.join(', ')}`,
    (value) => isRecord(value) && needed.every((method) => has(value, method)),
  );
}

export function nameOf(member: Member): string {
  return member instanceof Estimator ? member.type : member.constructor.name;
}

/** A user's own estimator takes weights if its `fit` has a third parameter, or it says `takesWeights = true`. */
export function takesWeights(member: Member): boolean {
  if (member instanceof Estimator) return member.traits.weights;
  return (member as { takesWeights?: boolean }).takesWeights ?? member.fit.length > 2;
}

/** An unfitted copy. Its `randomState`, or else those of the estimators inside it, come from `seed`. */
export function cloneMember<Kind extends Member>(member: Kind, seed?: number): Kind {
  const { options } = member as { options?: unknown };
  if (seed === undefined || !isRecord(options)) return member.clone() as Kind;
  if ('randomState' in options) return member.clone({ randomState: seed } as never) as Kind;
  const isMember = (value: unknown): value is Member => memberWith().accepts(value);
  const reseeded = Object.entries(options).flatMap(([name, value]): [string, unknown][] => {
    if (isMember(value)) return [[name, cloneMember(value, seed)]];
    if (!Array.isArray(value) || !value.every(isMember)) return [];
    return [[name, value.map((inner, k) => cloneMember(inner, memberSeed(seed, k)))]];
  });
  return (member instanceof Estimator ? member.clone(Object.fromEntries(reseeded)) : member.clone()) as Kind;
}

/** The rule for a saved member. A user's own class has checked its own state. */
export function fittedCopyOf(pattern: Member): Rule<Member> {
  const isCopy = (value: unknown): boolean =>
    isRecord(value) &&
    value.constructor === pattern.constructor &&
    (!(value instanceof Estimator) || value.isFitted);
  return rule(`a fitted ${nameOf(pattern)}`, isCopy);
}

export function fittedCopiesOf(patterns: readonly Member[]): Rule<Member[]> {
  return arrayOf(
    patterns.length,
    `a list of ${patterns.length} fitted estimators, of the classes that the options name`,
    (value, i) => fittedCopyOf(patterns[i]).accepts(value),
  );
}

/** False where a subclass has put its own method in place of ours: that one must be called. */
function handsOverWork(member: object, method: keyof typeof WORK_OF): boolean {
  let owner = member as object | null;
  while (owner && !Object.hasOwn(owner, method)) owner = Object.getPrototypeOf(owner) as object | null;
  return (
    owner !== null &&
    member instanceof Estimator &&
    Object.hasOwn(owner, method === 'fit' ? 'learn' : WORK_OF[method])
  );
}

export function* fitMember(
  member: Member,
  X: unknown,
  y: unknown,
  sampleWeight: ArrayLike<number> | null,
  groups?: unknown,
): Work {
  if (sampleWeight && !takesWeights(member))
    throw new InputError(`${nameOf(member)} takes no sampleWeight. Use an estimator that does.`);
  if (handsOverWork(member, 'fit'))
    yield* (member as unknown as Estimator).fitting(X, y, sampleWeight, groups);
  else member.fit(X as never, y as never, sampleWeight ? { sampleWeight } : {});
  yield;
}

/** What `member[method](X)` returns. That of a user's own estimator is unchecked. */
export function* askMember(
  member: Member,
  method: Exclude<keyof typeof WORK_OF, 'fit'>,
  X: unknown,
): Work<unknown> {
  const methods = member as unknown as Methods;
  if (typeof methods[method] !== 'function')
    throw new InputError(`${nameOf(member)} has no ${method}. Use an estimator that does.`);
  return handsOverWork(member, method)
    ? yield* methods[WORK_OF[method]](X) as Work<unknown>
    : methods[method](X);
}

/** Fits a transformer, and returns what it makes of the same rows: in one go, if it has that as work. */
export function* fitTransformMember(
  member: Member,
  X: unknown,
  y: unknown,
  sampleWeight: ArrayLike<number> | null,
  groups?: unknown,
): Work<unknown> {
  if (has(member, 'fitTransforming') && handsOverWork(member, 'fit') && handsOverWork(member, 'transform'))
    return yield* (member as unknown as Methods).fitTransforming(X, y, sampleWeight) as Work<unknown>;
  yield* fitMember(member, X, y, sampleWeight, groups);
  return yield* askMember(member, 'transform', X);
}
