import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import { toFiniteFloats } from '../core/floats.js';
import { Regressor, type RegressionData } from '../core/regressor.js';
import type { MatrixLike, Rows } from '../core/rows.js';
import { floats, rule } from '../core/rules.js';
import type { Work } from '../runtime/work.js';
import { checkEnoughRows, NEIGHBOR_TRAITS, pointsRule, remember, type Remembered } from './memory.js';
import { kNeighborsOptions, type KNeighborsOptions } from './options.js';
import { nearest, weigh, type Neighbors } from './queries.js';

export interface ValuedPoints extends Remembered {
  targets: Float64Array;
}

/**
 * Remembers the training rows, and predicts the mean target of the `nNeighbors` nearest to a new row. Columns count
 * by their size, so scale them first if their units differ.
 *
 * @example
 * new KNeighborsRegressor({ nNeighbors: 2 }).fit([[0], [1], [9]], [10, 20, 90]).predict([[0.4]]); // Float64Array [15]
 */
export class KNeighborsRegressor extends Regressor<KNeighborsOptions, ValuedPoints> {
  static override readonly type: string = 'KNeighborsRegressor';

  constructor(options: Partial<KNeighborsOptions> = {}) {
    super(options, kNeighborsOptions());
  }

  /** @internal */
  override get traits(): Traits {
    return NEIGHBOR_TRAITS;
  }

  /** The number of training rows. */
  get nSamplesFit(): number {
    return this.state.points.rows;
  }

  /** The nearest training rows to each row of X; with no X, to each training row among the others. */
  kneighbors(X?: MatrixLike | null, options: { nNeighbors?: number } = {}): Neighbors {
    return nearest(this.state.points, this.options, X, (table) => this.rowsLikeTraining(table), options);
  }

  protected *train({ X, y }: RegressionData): Work<ValuedPoints> {
    checkEnoughRows(this.options.nNeighbors, X.rows);
    const targets = toFiniteFloats(y);
    return { points: yield* remember(X, this.options), targets };
  }

  protected *estimate(X: Rows, { points, targets }: ValuedPoints): Work<Float64Array> {
    const means = new Float64Array(X.rows);
    yield* weigh(points, this.options, X, (row, ids, weights, from, to, total) => {
      let sum = 0;
      for (let k = from; k < to; k++) sum += weights[k] * targets[ids[k]];
      if (Number.isFinite(sum)) means[row] = sum / total;
      // Huge targets overflow in their sum, though not in their mean.
      else for (let k = from; k < to; k++) means[row] += (weights[k] / total) * targets[ids[k]];
    });
    return means;
  }

  protected stateRules(state: ValuedPoints & Fitted): StateRules<ValuedPoints> {
    return {
      points: pointsRule(state, this.options, this.options.nNeighbors),
      targets: rule('a Float64Array with a finite target for each point', (targets) =>
        floats(state.points.rows).accepts(targets),
      ),
    };
  }
}
