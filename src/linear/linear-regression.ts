import { LeastSquaresModel, leastSquaresOptions } from './least-squares-model.js';
import type { LeastSquaresOptions } from './least-squares/fit.js';

export type LinearRegressionOptions = LeastSquaresOptions;

/**
 * Ordinary least squares: the θ that minimises J(θ) = (1/2m) Σ (θᵀx − y)². Where features repeat one
 * another or outnumber the rows, the direct solvers return the shortest such θ, and `rank` tells.
 *
 * @example
 * const model = new LinearRegression().fit([[1], [2], [3]], [3, 5, 7]);
 * model.predict([[4]]); // Float64Array [9]
 */
export class LinearRegression extends LeastSquaresModel {
  static override readonly type: string = 'LinearRegression';

  constructor(options: Partial<LinearRegressionOptions> = {}) {
    super(options, leastSquaresOptions());
  }

  protected get penalty(): number {
    return 0;
  }
}
