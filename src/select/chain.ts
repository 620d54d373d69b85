// Passing rows along the steps of a pipeline.
import { CsrMatrix } from '../core/csr-matrix.js';
import { describe, isList, isRecord } from '../core/describe.js';
import { askMember, has, memberWith, nameOf, type Member } from '../core/member.js';
import { traitsOf } from '../core/member-input.js';
import { CapacityError, InputError } from '../runtime/errors.js';
import { withoutProgress, type Work } from '../runtime/work.js';

export type Question = Parameters<typeof askMember>[1];

export function lastOf(steps: readonly Member[]): Member {
  return steps[steps.length - 1];
}

export function checkSteps(steps: readonly unknown[]): void {
  const estimator = memberWith();
  steps.forEach((step, i) => {
    if (!estimator.accepts(step)) {
      let hint = '';
      if (typeof step === 'function') hint = ' Make one from its class with new.';
      if (isList(step)) hint = ' Steps have no names: list the estimators alone.';
      throw new InputError(
        `Pipeline: step ${i} must be ${estimator.expects}, and got ${describe(step)}.${hint}`,
      );
    }
    if (i < steps.length - 1 && !has(step, 'transform')) {
      throw new InputError(
        `Pipeline: step ${i}, ${nameOf(step)}, has no transform. Put it last: the steps before that must be transformers.`,
      );
    }
  });
}

/** The columns of X, as the fitted first step counts them. Input that is not a table counts as one. */
export function widthOf(first: Member, X: unknown): number {
  const counts = [
    (first as { nFeaturesIn?: unknown }).nFeaturesIn,
    isRecord(X) && X.cols,
    isList(X) && isList(X[0]) && X[0].length,
  ];
  return (
    (counts.find((count) => Number.isInteger(count) && (count as number) > 0) as number | undefined) ?? 1
  );
}

/** 1 GiB. */
const MOST_DENSE_VALUES = 2 ** 27;

/** What step i made, for the next. A sparse table is made dense for a step that needs that. */
export function handOver(steps: readonly Member[], i: number, made: unknown): unknown {
  if (!(made instanceof CsrMatrix) || traitsOf(steps[i + 1]).sparse) return made;
  if (made.rows * made.cols <= MOST_DENSE_VALUES) return made.toDense();
  throw new CapacityError(
    `${nameOf(steps[i + 1])} needs a dense table, and ${made.rows} x ${made.cols} is over 1 GiB. Put a TruncatedSVD or a SelectKBest before it.`,
  );
}

/** X as the last step sees it. */
export function* prepare(steps: readonly Member[], X: unknown): Work<unknown> {
  for (let i = 0; i < steps.length - 1; i++)
    X = handOver(steps, i, yield* withoutProgress(askMember(steps[i], 'transform', X)));
  return X;
}

export function* ask(steps: readonly Member[], question: Question, X: unknown): Work<unknown> {
  return yield* askMember(lastOf(steps), question, yield* prepare(steps, X));
}

/** Calls a method that has no form as work. */
export function call(step: Member, method: string, ...args: unknown[]): unknown {
  if (!has(step, method)) throw new InputError(`${nameOf(step)} has no ${method}. Use a step that does.`);
  return (step as unknown as Record<string, (...args: unknown[]) => unknown>)[method](...args);
}
