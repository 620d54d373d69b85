// An estimator that wraps others has only the methods that they can answer, as its type says. Where an option
// decides, the type cannot say, so a method that is turned off stays, and throws.
import { InputError } from '../runtime/errors.js';
import { complete, completeAsync, type Supervision, type Work } from '../runtime/work.js';
import { checkSupervision } from './estimator.js';
import type { Matrix } from './matrix.js';
import { has, refusals, WORK_OF, type Member } from './member.js';
import { takeLogs } from './probabilistic.js';

/** `Method` where `Inner` has one of that name, or where nothing is known of it. */
export type Offered<Inner, Name extends string, Method> = Member extends Inner
  ? Method
  : Inner extends Record<Name, (...args: never[]) => unknown>
    ? Method
    : undefined;

/** Gives `model` these methods and getters, as if its class had them. Those that a subclass defines are kept. */
export function offer(model: object, members: object): void {
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
    const isOpen =
      !(name in model) || refusals.has(Object.getOwnPropertyDescriptor(model, name)?.value as object);
    if (isOpen) Object.defineProperty(model, name, { ...descriptor, enumerable: false });
  }
}

/** What a member can be asked as work that pauses. */
type Question = Exclude<keyof typeof WORK_OF, 'fit'>;

/** Gives `model` a method for each question that `inner` can answer, and its `classes`, as `fitted()` has them. */
export function offerAnswers(
  model: object,
  inner: object,
  fitted: () => object,
  ask: (question: Question, X: unknown) => Work<unknown>,
): void {
  for (const question of ['predict', 'predictProba', 'decisionFunction', 'transform'] as const) {
    if (!has(inner, question)) continue;
    const asking = (X: unknown): Work<unknown> => ask(question, X);
    const later = `${question}Async`;
    offer(model, { [WORK_OF[question]]: asking, [question]: (X: unknown): unknown => complete(asking(X)) });
    if (question === 'predict' || question === 'transform')
      offer(model, {
        [later]: async (X: unknown, options?: Supervision): Promise<unknown> =>
          completeAsync(asking(X), checkSupervision(later, options)),
      });
  }
  if ('classes' in inner)
    offer(model, {
      get classes(): unknown {
        return (fitted() as { classes?: unknown }).classes;
      },
    });
}

export function offerProbabilities(model: object, predictingProba: (X: unknown) => Work<Matrix>): void {
  const predictProba = (X: unknown): Matrix => complete(predictingProba(X));
  offer(model, {
    predictingProba,
    predictProba,
    predictLogProba: (X: unknown): Matrix => takeLogs(predictProba(X)),
  });
}

export function refuseProbabilities(model: { type: string }, needed: string): void {
  const predictProba = (): never => {
    throw new InputError(`${model.type} gives probabilities only with ${needed}. Set that, and fit again.`);
  };
  refusals.add(predictProba);
  passOnRefusal(model, { predictProba });
}

/** If an option has turned off the probabilities of `inner`, those of `model` say so too. */
export function passOnRefusal(model: object, inner: object): void {
  const { predictProba } = inner as { predictProba: object };
  if (refusals.has(predictProba)) offer(model, { predictProba, predictLogProba: predictProba });
}
