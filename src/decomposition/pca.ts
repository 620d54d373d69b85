import type { Fitted, StateRules } from '../core/estimator.js';
import { sumOf } from '../core/lists.js';
import { option } from '../core/options.js';
import { isShare, share } from '../core/portion.js';
import type { Rows } from '../core/rows.js';
import { boolean, either, floats, integer, nonNegative, oneOf, orNull } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';
import { countComponents, principalAxes } from './axes.js';
import { reducedRules, Reduction, searchOptions, type Reduced, type SearchOptions } from './reduction.js';

export interface PCAOptions extends SearchOptions {
  /** A count; or, below 1, the share of the variance to keep; or null for all. Default: null. */
  nComponents: number | null;
  /** Whether to give every component's scores a variance of 1. Default: false. */
  whiten: boolean;
  /** The method to start with. It decides the time, and not the answer. Default: 'auto'. */
  svdSolver: 'auto' | 'full' | 'covarianceEigh' | 'randomized';
}

interface Principal extends Reduced {
  mean: Float64Array;
  noiseDeviation: number;
}

/**
 * Principal component analysis: the orthogonal directions along which the rows vary most. They are the leading
 * right singular vectors of X less its mean, each with its largest entry positive.
 *
 * @example
 * new PCA({ nComponents: 1 }).fitTransform([[0, 0], [3, 4], [6, 8]]); // −5; 0; 5
 */
export class PCA extends Reduction<PCAOptions, Principal> {
  static override readonly type = 'PCA';

  constructor(options: Partial<PCAOptions> = {}) {
    super(options, {
      nComponents: option(orNull(either(integer(1), share())), null),
      whiten: option(boolean(), false),
      svdSolver: option(oneOf('auto', 'full', 'covarianceEigh', 'randomized'), 'auto'),
      ...searchOptions(),
    });
    if (isShare(this.options.nComponents) && this.options.svdSolver === 'randomized')
      throw new InputError(`PCA: svdSolver 'randomized' needs a count as nComponents, not a share.`);
  }

  get mean(): Float64Array {
    return this.state.mean.slice();
  }

  /** The mean variance of the components that were left out. */
  get noiseVariance(): number {
    return this.state.noiseDeviation ** 2;
  }

  protected *decompose(X: Rows): Work<Principal> {
    const request = { ...this.options, nComponents: countComponents(X, this.options.nComponents) };
    const axes = yield* withWorkspace((ws) => principalAxes(ws, X, request));
    const { singularValues, components, mean, factor, nIter, converged } = axes;
    const whole = sumOf(axes.squares);
    const kept = singularValues.map((value) => value ** 2);
    const leftOut = Math.min(X.rows, X.cols) - kept.length;
    const deviationOf = (squares: number): number => Math.sqrt(squares / (X.rows - 1)) / factor;
    return {
      ...{ nComponents: kept.length, components, mean, nIter, converged },
      singularValues: singularValues.map((value) => value / factor),
      deviations: kept.map(deviationOf),
      explainedVarianceRatio: kept.map((squares) => squares / (whole || 1)),
      noiseDeviation: leftOut && deviationOf(Math.max(0, whole - sumOf(kept)) / leftOut),
    };
  }

  protected override unit(k: number): number {
    return this.options.whiten ? this.state.deviations[k] : 1;
  }

  protected stateRules(state: Principal & Fitted): StateRules<Principal> {
    return { ...reducedRules(state), mean: floats(state.nFeaturesIn), noiseDeviation: nonNegative() };
  }
}
