import { CoordinateModel, lassoOptions, type LassoOptions } from './elastic-net/model.js';

/**
 * Least squares with an L1 penalty, which sets the coefficients of unhelpful features to exactly 0:
 * J(θ) = (1/2m) Σ (θᵀx − y)² + alpha Σ |θⱼ|. The penalty is on the features in their own units.
 *
 * @example
 * new Lasso({ alpha: 0.5 }).fit([[0, 1], [1, 0], [2, 0], [3, 1]], [0, 2, 4, 6]).coef; // Float64Array [1.6, 0]
 */
export class Lasso extends CoordinateModel<LassoOptions> {
  static override readonly type: string = 'Lasso';

  constructor(options: Partial<LassoOptions> = {}) {
    super(options, lassoOptions());
  }

  protected get l1Ratio(): number {
    return 1;
  }
}
