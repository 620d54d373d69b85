import type { Fitted, StateRules } from '../core/estimator.js';
import { option, type OptionSpec } from '../core/options.js';
import { randomState } from '../core/random.js';
import { floats, nonNegative } from '../core/rules.js';
import { componentRules, Projection, type Components } from './projection.js';

export interface SearchOptions {
  /** Where components are found by iteration: the residual allowed to each, as a share of its size. Default: 1e-8. */
  tol: number;
  /** Seeds the start of that iteration. Default: 0. */
  randomState: number;
}

export function searchOptions(): OptionSpec<SearchOptions> {
  return { tol: option(nonNegative(), 1e-8), randomState: randomState() };
}

export interface Reduced extends Components {
  singularValues: Float64Array;
  /** The standard deviation of each component's scores, which can be held where its square cannot. */
  deviations: Float64Array;
  explainedVarianceRatio: Float64Array;
}

export function reducedRules(state: Reduced & Fitted): StateRules<Reduced> {
  const sizes = floats(state.nComponents, (size) => size >= 0 && size < Infinity);
  return {
    ...componentRules(state),
    singularValues: sizes,
    deviations: sizes,
    explainedVarianceRatio: sizes,
  };
}

/** A projection onto the leading singular vectors of a table. */
export abstract class Reduction<Options extends object, Learned extends Reduced> extends Projection<
  Options,
  Learned
> {
  /** Largest first. */
  get singularValues(): Float64Array {
    return this.state.singularValues.slice();
  }

  /** The variance of the training rows along each component. */
  get explainedVariance(): Float64Array {
    return this.state.deviations.map((deviation) => deviation ** 2);
  }

  /** Each of those as a share of the variance of all columns together. */
  get explainedVarianceRatio(): Float64Array {
    return this.state.explainedVarianceRatio.slice();
  }
}
