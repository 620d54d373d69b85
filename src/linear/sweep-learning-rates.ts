import { describe } from '../core/describe.js';
import { Estimator } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import type { MatrixLike } from '../core/rows.js';
import { listOf, positive } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { complete, withoutWarnings } from '../runtime/work.js';
import { Divergence } from './solver/trajectory.js';

export interface LearningRateRun {
  learningRate: number;
  /** J at the start and after each step; for a run that diverged, up to where it was stopped. */
  costHistory: Float64Array;
  diverged: boolean;
}

/** An estimator that can be fitted by gradient descent. */
export type Descending = Estimator<{ solver: string; learningRate: number | 'auto' }> & {
  readonly costHistory: Float64Array;
};

/**
 * Runs textbook gradient descent once for each rate, on clones of `estimator`, to show which is the largest
 * that still brings the cost down. The estimator's other options, such as `maxIter`, apply to every run.
 *
 * @example
 * const runs = sweepLearningRates(new LinearRegression({ maxIter: 50 }), [[1], [2], [3]], [3, 5, 7]);
 * runs.filter((run) => run.diverged).map((run) => run.learningRate); // [1]
 */
export function sweepLearningRates(
  estimator: Descending,
  X: MatrixLike,
  y: ArrayLike<Label>,
  rates: ArrayLike<number> = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1],
): LearningRateRun[] {
  const given: unknown = estimator;
  if (!(given instanceof Estimator && 'learningRate' in given.options && 'costHistory' in given)) {
    const found = given instanceof Estimator ? `a ${given.type}` : describe(given);
    throw new InputError(
      `sweepLearningRates needs an estimator with solver: 'gd', such as new LinearRegression(), and got ${found}.`,
    );
  }
  const validRates = listOf(positive());
  if (!validRates.accepts(rates))
    throw new InputError(`sweepLearningRates: rates must be ${validRates.expects}.`);

  return Array.from(rates, (learningRate) => {
    const model = estimator.clone({ solver: 'gd', learningRate });
    try {
      // That the small rates do not converge is what a sweep is there to show.
      complete(withoutWarnings(model.fitting(X, y, null)));
      return { learningRate, costHistory: model.costHistory, diverged: false };
    } catch (error) {
      if (error instanceof Divergence)
        return { learningRate, costHistory: error.costHistory, diverged: true };
      throw error;
    }
  });
}
