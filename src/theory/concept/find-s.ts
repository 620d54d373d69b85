import {
  covers,
  generalise,
  specificOf,
  type Conjunction,
  type Example,
  type Hypothesis,
  type Instance,
} from './conjunction.js';
import { ConceptLearner } from './learner.js';

/**
 * Finds the most specific conjunction that covers every positive example. It starts by rejecting everything, and
 * drops just the constraints that each positive example breaks. It ignores negative examples, so only `isConsistent`
 * can tell whether the result fits those.
 *
 * @example
 * const days = [{ sky: 'Sunny', wind: 'Weak' }, { sky: 'Sunny', wind: 'Strong' }];
 * new FindS().fit(days, [true, true]).hypothesis; // { sky: 'Sunny' }
 */
export class FindS extends ConceptLearner<object, boolean> {
  static override readonly type = 'FindS';

  constructor(options: Record<string, never> = {}) {
    super(options, {});
  }

  /** It is null if no example was positive. */
  get hypothesis(): Hypothesis {
    return this.hypothesisOf(specificOf(this.state.examples));
  }

  /** The hypothesis after each example. */
  get history(): Hypothesis[] {
    let specific: Conjunction | null = null;
    return this.replay(null, ({ codes }) => this.hypothesisOf((specific = generalise(specific, codes))));
  }

  protected sieve(): (example: Example) => boolean {
    let specific: Conjunction | null = null;
    return ({ codes, label }) => {
      if (!label || covers(specific, codes)) return false;
      specific = generalise(specific, codes);
      return true;
    };
  }

  protected classifier(): (instance: Instance) => boolean {
    const specific = specificOf(this.state.examples);
    return (instance) => covers(specific, instance);
  }
}
