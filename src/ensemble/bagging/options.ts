import type { Traits } from '../../core/estimator.js';
import { traitsOf } from '../../core/member-input.js';
import { memberWith, type Member } from '../../core/member.js';
import { option, type OptionSpec } from '../../core/options.js';
import { portion, type Portion } from '../../core/portion.js';
import { randomState } from '../../core/random.js';
import { boolean, integer, orNull } from '../../core/rules.js';

export interface BaggingOptions {
  /** The estimator to copy: one of ours, or your own. Default: null, a decision tree. */
  estimator: Member | null;
  /** The number of copies. Default: 10. */
  nEstimators: number;
  /** The rows drawn for each copy. Default: null, as many as there are. */
  maxSamples: Portion | null;
  /** The columns drawn for each copy. Default: `'all'`. */
  maxFeatures: Portion;
  /** Whether rows are drawn with replacement. Default: true. */
  bootstrap: boolean;
  /** Whether columns are drawn with replacement. Default: false. */
  bootstrapFeatures: boolean;
  /** Whether `fit` scores each row by the copies that did not see it. Default: false. */
  oobScore: boolean;
  /** Seeds the samples, and each copy that has a `randomState`. Default: 0. */
  randomState: number;
}

export function baggingOptions(): OptionSpec<BaggingOptions> {
  return {
    estimator: option(orNull(memberWith('predict')), null),
    nEstimators: option(integer(1, 100_000), 10),
    maxSamples: option(orNull(portion()), null),
    maxFeatures: option(portion(), 'all'),
    bootstrap: option(boolean(), true),
    bootstrapFeatures: option(boolean(), false),
    oobScore: option(boolean(), false),
    randomState: randomState(),
  };
}

/** Drawing with replacement turns weights into chances, so that the estimator need not take them. */
export function baggingTraits(pattern: Member, { bootstrap }: BaggingOptions): Traits {
  const traits = traitsOf(pattern);
  return { ...traits, weights: bootstrap || traits.weights };
}
