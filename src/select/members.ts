import { Estimator, type Traits } from '../core/estimator.js';
import { nameOf, takesWeights, type Member } from '../core/member.js';
import type { Option } from '../core/options.js';
import { rule, type Rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';

/** The same work, with pauses where it reported progress: its steps are not those of the outer call. */
export function* withoutProgress<Result>(work: Work<Result>): Work<Result> {
  try {
    for (;;) {
      const { done, value } = work.next();
      if (done) return value;
      yield value?.kind === 'progress' ? undefined : value;
    }
  } finally {
    work.return(undefined as Result);
  }
}

/** The rule for the saved members of an estimator: a fitted one of each model's class. */
export function fittedLike(models: readonly Member[]): Rule<Member[]> {
  const matches = (member: unknown, i: number): boolean =>
    member instanceof Estimator && member.isFitted && member.type === nameOf(models[i]);
  return rule(
    `a list of ${models.length} fitted estimators, of the classes that the options name`,
    (value) => Array.isArray(value) && value.length === models.length && value.every(matches),
  );
}

/** What a member takes. A user's own estimator is given anything, and checks it itself. */
export function traitsOf(member: Member): Traits {
  return member instanceof Estimator
    ? member.traits
    : { weights: takesWeights(member), missing: true, sparse: true };
}

/** An option without a default. */
export function required<Value>(check: Rule<Value>, usage: string): Option<Value> {
  return {
    rule: check,
    fallback: (): never => {
      throw new InputError(usage);
    },
  };
}
