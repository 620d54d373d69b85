import { CapacityError } from '../../runtime/errors.js';

/** A step is about the work of looking at one point once. */
const MOST_STEPS = 50_000_000;

/** Ends a search that has grown too large. It counts work and not time, so a call is refused everywhere or nowhere. */
export class Budget {
  readonly #call: string;
  #left = MOST_STEPS;

  constructor(call: string) {
    this.#call = call;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0)
      throw new CapacityError(
        `${this.#call} needs more than its limit of ${MOST_STEPS} steps. Use fewer points.`,
      );
  }
}
