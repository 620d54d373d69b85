// An estimator that wraps others has only the methods that they can answer, so that `'predictProba' in model` tells the truth.
import { complete, type Work } from '../runtime/work.js';
import type { Matrix } from './matrix.js';
import type { Member } from './member.js';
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
    if (!(name in model)) Object.defineProperty(model, name, { ...descriptor, enumerable: false });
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
