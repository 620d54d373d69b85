import type { Fitted, StateRules, Traits } from '../../core/estimator.js';
import type { Member } from '../../core/member.js';
import { Regressor, type RegressionData } from '../../core/regressor.js';
import type { Rows } from '../../core/rows.js';
import type { Work } from '../../runtime/work.js';
import { DecisionTreeRegressor } from '../../tree/decision-tree-regressor.js';
import { averageBags, bagRules, fitBags, type Bags } from './bags.js';
import { baggingOptions, baggingTraits, type BaggingOptions } from './options.js';

/**
 * Fits copies of a regressor to random samples of the rows, and averages their predictions. It lowers the
 * variance of an unstable model.
 *
 * @example
 * new BaggingRegressor({ nEstimators: 30, oobScore: true }).fit(X, y).oobScore;
 */
export class BaggingRegressor extends Regressor<BaggingOptions, Bags> {
  static override readonly type: string = 'BaggingRegressor';

  readonly #pattern: Member;

  constructor(options: Partial<BaggingOptions> = {}) {
    super(options, baggingOptions());
    this.#pattern = this.options.estimator ?? new DecisionTreeRegressor();
  }

  /** @internal */
  override get traits(): Traits {
    return baggingTraits(this.#pattern, this.options);
  }

  /** R² on rows that were ever left out, by the copies that did not see them; null without that option. */
  get oobScore(): number | null {
    return this.state.oobScore;
  }

  protected train(data: RegressionData): Work<Bags> {
    return fitBags(this.#pattern, data, this.options);
  }

  protected *estimate(X: Rows, state: Bags & Fitted): Work<Float64Array> {
    return (yield* averageBags(X, state)).data;
  }

  protected stateRules(state: Bags & Fitted): StateRules<Bags> {
    return bagRules(state, this.#pattern);
  }
}
