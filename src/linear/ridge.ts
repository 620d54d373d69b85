import { option } from '../core/options.js';
import { nonNegative } from '../core/rules.js';
import { LeastSquaresModel, leastSquaresOptions } from './least-squares-model.js';
import type { LeastSquaresOptions } from './least-squares/fit.js';

export interface RidgeOptions extends LeastSquaresOptions {
  /** The strength λ of the penalty. Default: 1. */
  alpha: number;
}

/**
 * Least squares with a penalty on large coefficients, which trades a little bias for less variance:
 * J(θ) = (1/2m) Σ (θᵀx − y)² + (λ/2m) Σ θⱼ². The intercept is not penalised.
 *
 * @example
 * new Ridge({ alpha: 2 }).fit([[1], [2], [3]], [3, 5, 7]).coef; // Float64Array [1]
 */
export class Ridge extends LeastSquaresModel<RidgeOptions> {
  static override readonly type: string = 'Ridge';

  constructor(options: Partial<RidgeOptions> = {}) {
    super(options, { alpha: option(nonNegative(), 1), ...leastSquaresOptions() });
  }

  protected get penalty(): number {
    return this.options.alpha;
  }
}
