// Grids of options, which nest as the estimators do, and the candidates that they stand for.
import { describe, isList, isRecord, nearestName } from '../core/describe.js';
import { Estimator } from '../core/estimator.js';
import { sumOf } from '../core/lists.js';
import { memberWith, nameOf, type Member } from '../core/member.js';
import { checkOptions } from '../core/options.js';
import type { Random } from '../core/random.js';
import { finite, integer, oneOf, positive } from '../core/rules.js';
import { CapacityError, InputError } from '../runtime/errors.js';
import { optionsOf, stepsOf } from './dataset.js';

/** A number from `low` to `high`: evenly, evenly in its logarithm, or a whole one (`high` included). */
export interface Distribution {
  distribution: 'uniform' | 'logUniform' | 'integer';
  low: number;
  high: number;
}

/** A distribution, or a function that draws a value, given a source of numbers in [0, 1). */
export type Sampler = Distribution | ((random: () => number) => unknown);

/** For each option its values, and for each inner estimator its own grid. */
export interface ParamGrid<Extra = never> {
  readonly [name: string]: readonly unknown[] | Float64Array | Int32Array | Extra | ParamGrid<Extra>;
}

export type Params = Readonly<Record<string, unknown>>;

export type Grid = ParamGrid<Sampler>;
type Axis = ArrayLike<unknown> | Sampler;

/** An estimator, or a list of them: the steps of a pipeline or the members of a vote. */
type Target = Member | readonly Member[];

const MOST_CANDIDATES = 100_000;

function isNested(value: unknown): value is Grid {
  return isRecord(value) && typeof value.distribution !== 'string' && !memberWith().accepts(value);
}

/** The members that `target` names by class or by place, if it does. */
function membersOf(target: Target): readonly Member[] | null {
  return isList(target) ? target : stepsOf(target);
}

function placeOf(members: readonly Member[], key: string): number {
  const names = members.map(nameOf);
  const place = /^\d+$/.test(key) ? Number(key) : names.indexOf(key);
  if (place >= 0 && place < names.length && names.lastIndexOf(key) <= place) return place;
  const example = `{ ${nearestName(key, names) ?? String(names.at(-1))}: { option: [values] } }`;
  throw new InputError(
    `The grid names ${key}, which is not exactly one of ${names.join(', ')}. Nest options under a class, ${example}, or under a place, counted from 0.`,
  );
}

function checkAxis(key: string, axis: unknown, takesSamplers: boolean): void {
  if (isList(axis) ? axis.length > 0 : takesSamplers && typeof axis === 'function') return;
  if (!takesSamplers || !isRecord(axis))
    throw new InputError(
      `The grid must list one or more values for ${key}, in an array, and got ${describe(axis)}.`,
    );
  const { distribution } = axis;
  const rule =
    distribution === 'integer' ? integer(-(2 ** 53)) : distribution === 'logUniform' ? positive() : finite();
  const { low = NaN, high = NaN } = checkOptions<Distribution>(key, axis, {
    distribution: { rule: oneOf('uniform', 'logUniform', 'integer') },
    low: { rule },
    high: { rule },
  });
  if (!(low <= high)) throw new InputError(`${key} needs low and high, in that order.`);
}

/** Checks the names. A value that an option refuses only fails the candidates that have it. */
export function checkGrid(target: Target, grid: Grid, takesSamplers: boolean): void {
  const members = membersOf(target);
  const places = members ? Object.keys(grid).map((key) => placeOf(members, key)) : [];
  if (new Set(places).size < places.length)
    throw new InputError('The grid names one step twice. Name it by class or by place.');
  Object.entries(grid).forEach(([key, value], k) => {
    // The estimator has the best words for an option that it lacks.
    if (!members && target instanceof Estimator && !Object.hasOwn(target.options, key))
      target.clone({ [key]: null });
    const inner = members ? members[places[k]] : optionsOf(target)[key];
    const holdsMembers = [inner].flat().some((item) => memberWith().accepts(item));
    if (isNested(value) && holdsMembers) checkGrid(inner as Target, value, takesSamplers);
    else if (isNested(value))
      throw new InputError(`The grid nests options under ${key}, which holds no estimator. List its values.`);
    else checkAxis(key, value, takesSamplers);
  });
}

/** A user's own `clone` that ignored its argument would make every candidate the same. */
function copyWith(member: Member, overrides: Params): Member {
  const copy = member.clone(overrides as never);
  if (copy instanceof Estimator) return copy;
  for (const [key, value] of Object.entries(overrides)) {
    const held: unknown = optionsOf(copy)[key] ?? Reflect.get(copy, key);
    if (held !== undefined && typeof value !== 'object' && held !== value)
      throw new InputError(
        `${nameOf(member)}.clone({ ${key} }) did not set ${key}. A search needs clone(overrides).`,
      );
  }
  return copy;
}

/** A copy of `target` with `params`, which were drawn from `grid`. */
export function tuned<Given extends Target>(target: Given, grid: Grid, params: Params): Given {
  const members = membersOf(target);
  const changes = Object.entries(grid).map(([key, value]): [string | number, unknown] => {
    const inner = members ? members[placeOf(members, key)] : optionsOf(target)[key];
    const made = isNested(value) ? tuned(inner as Target, value, params[key] as Params) : params[key];
    return [members ? placeOf(members, key) : key, made];
  });
  const overrides = Object.fromEntries(changes);
  if (!members) return copyWith(target as Member, overrides) as Given;
  const steps = Object.assign([...members], overrides);
  return (isList(target) ? steps : copyWith(target, { steps })) as Given;
}

function axesOf(grid: Grid): Axis[] {
  return Object.values(grid).flatMap((value) => (isNested(value) ? axesOf(value) : [value]));
}

/** `values` has one for each axis, and is used up. */
function paramsOf(grid: Grid, values: unknown[]): Params {
  return Object.fromEntries(
    Object.entries(grid).map(([key, value]) => [
      key,
      isNested(value) ? paramsOf(value, values) : values.shift(),
    ]),
  );
}

function sizeOf(grid: Grid): number {
  return axesOf(grid).reduce((size, axis) => size * (isList(axis) ? axis.length : Infinity), 1);
}

export type Candidate = [grid: Grid, params: Params];

function requireRoom(count: number): void {
  if (count <= MOST_CANDIDATES) return;
  throw new CapacityError(
    `The search has ${count} candidates, and the limit is ${MOST_CANDIDATES}. Sample fewer with RandomizedSearchCV.`,
  );
}

/** Every combination, with the last option changing fastest. */
export function allCandidates(grids: readonly Grid[]): Candidate[] {
  requireRoom(grids.reduce((sum, grid) => sum + sizeOf(grid), 0));
  return grids.flatMap((grid) =>
    (axesOf(grid) as unknown[][])
      .reduce<unknown[][]>((rows, axis) => rows.flatMap((row) => axis.map((value) => [...row, value])), [[]])
      .map((values): Candidate => [grid, paramsOf(grid, values)]),
  );
}

function draw(sampler: Sampler, random: Random): unknown {
  if (typeof sampler === 'function') return sampler(() => random.uniform());
  const { distribution, low, high } = sampler;
  if (distribution === 'integer') return low + random.below(high - low + 1);
  const share = random.uniform();
  const value =
    distribution === 'uniform' ? low * (1 - share) + high * share : low ** (1 - share) * high ** share;
  return Math.min(high, Math.max(low, value));
}

/** Where there are only lists, each combination is as likely as any other, and none comes twice. */
export function sampledCandidates(grids: readonly Grid[], count: number, random: Random): Candidate[] {
  const sizes = grids.map(sizeOf);
  const total = sumOf(sizes);
  if (total <= count) return allCandidates(grids);
  requireRoom(count);
  const drawn = new Map<unknown, Candidate>();
  while (drawn.size < count) {
    let ticket = random.below(total < Infinity ? total : grids.length);
    const chosen = total < Infinity ? sizes.findIndex((size) => (ticket -= size) < 0) : ticket;
    const picks = [chosen];
    const values = axesOf(grids[chosen]).map((axis) => {
      if (!isList(axis)) return draw(axis, random);
      picks.push(random.below(axis.length));
      return axis[picks[picks.length - 1]];
    });
    drawn.set(total < Infinity ? picks.join() : drawn.size, [grids[chosen], paramsOf(grids[chosen], values)]);
  }
  return [...drawn.values()];
}
