import type { Fitted, StateRules, Traits } from '../../core/estimator.js';
import { tableOf, traitsOf } from '../../core/member-input.js';
import type { Member } from '../../core/member.js';
import { option } from '../../core/options.js';
import { Regressor, type RegressionData } from '../../core/regressor.js';
import type { MatrixLike, Rows } from '../../core/rows.js';
import { oneOf } from '../../core/rules.js';
import { complete, type Work } from '../../runtime/work.js';
import { DecisionTreeRegressor } from '../../tree/decision-tree-regressor.js';
import { allPredictions, predictMedians, weightedMedians } from './medians.js';
import { boostRegressor, type AdaBoostRegressorOptions } from './r2.js';
import { adaBoostOptions, roundRules, weighImportances, type Rounds } from './rounds.js';

/**
 * Fits a weak regressor again and again, each time to a sample that favours the rows that the last one missed
 * most, and predicts their weighted median.
 *
 * @example
 * new AdaBoostRegressor({ loss: 'square' }).fit(X, y).predict(X);
 */
export class AdaBoostRegressor extends Regressor<AdaBoostRegressorOptions, Rounds> {
  static override readonly type: string = 'AdaBoostRegressor';

  readonly #pattern: Member;

  constructor(options: Partial<AdaBoostRegressorOptions> = {}) {
    super(options, {
      ...adaBoostOptions(),
      loss: option(oneOf('linear', 'square', 'exponential'), 'linear'),
    });
    this.#pattern = this.options.estimator ?? new DecisionTreeRegressor({ maxDepth: 3 });
  }

  /** @internal */
  override get traits(): Traits {
    return { ...traitsOf(this.#pattern), weights: true };
  }

  /** Each learner's say in the median. */
  get estimatorWeights(): Float64Array {
    return this.state.weights.slice();
  }

  /** Each learner's mean loss, under the weights that its sample was drawn by. */
  get estimatorErrors(): Float64Array {
    return this.state.errors.slice();
  }

  /** The learners' own importances, averaged by their weights. */
  get featureImportances(): Float64Array {
    return weighImportances(this.state, this.nFeaturesIn);
  }

  /** The predictions after each round, one list at a time. */
  stagedPredict(X: MatrixLike): IterableIterator<Float64Array> {
    const { weights } = this.state;
    const all = complete(allPredictions(complete(tableOf(this.rowsLikeTraining(X))), this.state));
    function* stages(): Generator<Float64Array> {
      for (let count = 1; count <= weights.length; count++) yield weightedMedians(all, weights, count);
    }
    return stages();
  }

  protected train(data: RegressionData): Work<Rounds> {
    return boostRegressor(this.#pattern, data, this.options);
  }

  protected estimate(X: Rows, state: Rounds & Fitted): Work<Float64Array> {
    return predictMedians(X, state);
  }

  protected stateRules(state: Rounds): StateRules<Rounds> {
    return roundRules(state, this.#pattern);
  }
}
