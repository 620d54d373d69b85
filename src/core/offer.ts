// An estimator that wraps others has only the methods that they can answer, as its type says. Where an option
// decides, the type cannot say, so a method that is turned off stays, and throws.
import { InputError } from '../runtime/errors.js';
import { complete, type Work } from '../runtime/work.js';
import type { Matrix } from './matrix.js';
import { refusals, type Member } from './member.js';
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
