import { classWeight, type ClassWeight } from '../../core/class-weight.js';
import { option, type OptionSpec } from '../../core/options.js';
import { portion, type Portion } from '../../core/portion.js';
import { boolean, either, integer, oneOf, orNull } from '../../core/rules.js';
import { InputError } from '../../runtime/errors.js';
import {
  classCriterion,
  growthOptions,
  numberCriterion,
  type ClassCriterion,
  type GrowthOptions,
  type NumberCriterion,
} from '../../tree/options.js';

export interface ForestSampling {
  /** The number of trees. Default: 100. */
  nEstimators: number;
  /** Whether each tree sees a sample of the rows, drawn with replacement. Default: true, but false in extra trees. */
  bootstrap: boolean;
  /** The draws in each sample. Default: null, as many as there are rows. */
  maxSamples: Portion | null;
  /** Whether `fit` scores each row by the trees that did not see it. Default: false. */
  oobScore: boolean;
}

export interface ForestClassifierOptions extends ForestSampling, ClassCriterion, GrowthOptions {
  /** How much each class counts; `'balancedSubsample'` balances each tree's own sample. Default: null, all alike. */
  classWeight: ClassWeight | 'balancedSubsample';
}

export interface ForestRegressorOptions extends ForestSampling, NumberCriterion, GrowthOptions {}

/** Extra trees get their variety from random thresholds, and so need no samples. */
export type Splitter = 'best' | 'random';

function sampling(splitter: Splitter): OptionSpec<ForestSampling> {
  return {
    nEstimators: option(integer(1), 100),
    bootstrap: option(boolean(), splitter === 'best'),
    maxSamples: option(orNull(portion()), null),
    oobScore: option(boolean(), false),
  };
}

export function forestClassifierOptions(splitter: Splitter): OptionSpec<ForestClassifierOptions> {
  return {
    ...sampling(splitter),
    ...classCriterion(),
    ...growthOptions('sqrt'),
    classWeight: option(either(oneOf('balancedSubsample'), classWeight().rule), null),
  };
}

export function forestRegressorOptions(splitter: Splitter): OptionSpec<ForestRegressorOptions> {
  return { ...sampling(splitter), ...numberCriterion(), ...growthOptions('all') };
}

export function checkSampling(type: string, { bootstrap, maxSamples, oobScore }: ForestSampling): void {
  if (bootstrap || (!oobScore && maxSamples === null)) return;
  const name = oobScore ? 'oobScore' : 'maxSamples';
  throw new InputError(
    `${type}: ${name} needs samples of the rows. Set bootstrap: true, or leave ${name} out.`,
  );
}
