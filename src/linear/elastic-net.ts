import { option } from '../core/options.js';
import { fromZeroTo } from '../core/rules.js';
import { CoordinateModel, lassoOptions, type LassoOptions } from './elastic-net/model.js';

export interface ElasticNetOptions extends LassoOptions {
  /** The share ρ of the penalty that is L1, from 0 to 1. Default: 0.5. */
  l1Ratio: number;
}

/**
 * Least squares with both penalties. It drops features as the lasso does, and shares weight among correlated
 * ones as ridge does: J(θ) = (1/2m) Σ (θᵀx − y)² + alpha (ρ Σ |θⱼ| + (1 − ρ)/2 Σ θⱼ²).
 *
 * @example
 * new ElasticNet({ alpha: 0.5 }).fit([[0], [1], [2], [3]], [0, 2, 4, 6]).coef; // Float64Array [1.5]
 */
export class ElasticNet extends CoordinateModel<ElasticNetOptions> {
  static override readonly type: string = 'ElasticNet';

  constructor(options: Partial<ElasticNetOptions> = {}) {
    super(options, { ...lassoOptions(), l1Ratio: option(fromZeroTo(1), 0.5) });
  }

  protected get l1Ratio(): number {
    return this.options.l1Ratio;
  }
}
