// What the two voting ensembles share: unlike members, each fitted to all of the rows.
import { counted } from '../../core/describe.js';
import type { StateRules, Traits } from '../../core/estimator.js';
import { newFloats } from '../../core/floats.js';
import { sumOf } from '../../core/lists.js';
import { tableOf, traitsOf, type Table } from '../../core/member-input.js';
import { fittedCopiesOf, cloneMember, fitMember, memberWith, type Member } from '../../core/member.js';
import { option, type OptionSpec } from '../../core/options.js';
import type { Rows } from '../../core/rows.js';
import { listOf, nonNegative, orNull, rule } from '../../core/rules.js';
import { InputError } from '../../runtime/errors.js';
import { progress, withoutProgress, type Work } from '../../runtime/work.js';

export interface VotingOptions {
  /** They serve as patterns: copies of them are fitted. */
  estimators: readonly Member[];
  /** How much each estimator counts. Default: null, all alike. */
  weights: ArrayLike<number> | null;
}

export interface Voters {
  estimators: Member[];
}

export function votingOptions(): OptionSpec<VotingOptions> {
  const members = listOf(memberWith('predict'));
  const estimators = rule<readonly Member[]>(members.expects, (value) => members.accepts(value));
  return { estimators: option(estimators, []), weights: option(orNull(listOf(nonNegative())), null) };
}

export function checkVoters(owner: string, { estimators, weights }: VotingOptions): void {
  if (estimators.length === 0)
    throw new InputError(`${owner} needs estimators: new ${owner}({ estimators: [first, second] }).`);
  if (!weights) return;
  if (weights.length !== estimators.length) {
    const sizes = `${counted(estimators.length, 'estimator')} but ${counted(weights.length, 'weight')}`;
    throw new InputError(`${owner} has ${sizes}. They must match.`);
  }
  if (!Array.from(weights).some((weight) => weight > 0))
    throw new InputError(`${owner}: every weight is 0. At least one estimator must count.`);
}

/** What every member takes. */
export function sharedTraits({ estimators }: VotingOptions): Traits {
  const all = estimators.map(traitsOf);
  return {
    weights: all.every((traits) => traits.weights),
    missing: all.every((traits) => traits.missing),
    sparse: all.every((traits) => traits.sparse),
  };
}

export function* fitVoters(
  options: VotingOptions,
  X: Rows,
  y: ArrayLike<unknown>,
  weights: Float64Array | null,
  groups: unknown,
): Work<Voters> {
  const table = yield* tableOf(X);
  const estimators = options.estimators.map((pattern) => cloneMember(pattern));
  for (const [i, member] of estimators.entries()) {
    yield* withoutProgress(fitMember(member, table, y, weights, groups));
    yield progress(i + 1, estimators.length);
  }
  return { estimators };
}

/** The weighted mean of the members' answers, which have `width` values for each row. */
export function* meanAnswer(
  { weights }: VotingOptions,
  { estimators }: Voters,
  X: Rows,
  width: number,
  ask: (member: Member, table: Table) => Work<Float64Array>,
): Work<Float64Array> {
  const table = yield* tableOf(X);
  const given = estimators.map((_, i) => weights?.[i] ?? 1);
  // Scaling by a power of two keeps a tie of whole weights exact, and the sum no larger than the answers.
  const unit = 2 ** Math.ceil(Math.log2(Math.max(...given)) - 1);
  const shares = given.map((weight) => weight / unit / 2 ** Math.ceil(Math.log2(2 * given.length)));
  const total = sumOf(shares);
  const means = newFloats(X.rows * width);
  for (const [i, member] of estimators.entries()) {
    if (shares[i] === 0) continue;
    const answer = yield* ask(member, table);
    for (let at = 0; at < means.length; at++) means[at] += shares[i] * answer[at];
    yield;
  }
  for (let at = 0; at < means.length; at++) means[at] /= total;
  return means;
}

export function votersRules({ estimators }: VotingOptions): StateRules<Voters> {
  return { estimators: fittedCopiesOf(estimators) };
}
