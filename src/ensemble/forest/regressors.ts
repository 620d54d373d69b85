import type { Fitted, StateRules, Traits } from '../../core/estimator.js';
import { Regressor, type RegressionData } from '../../core/regressor.js';
import type { Rows } from '../../core/rows.js';
import type { Work } from '../../runtime/work.js';
import { TREE_TRAITS } from '../../tree/fitted.js';
import { averageTrees } from '../average.js';
import { forestRules, growForest, type Forest } from './grow-forest.js';
import {
  checkSampling,
  forestRegressorOptions,
  type ForestRegressorOptions,
  type Splitter,
} from './options.js';

/** Many varied trees, whose predictions are averaged. */
export abstract class ForestRegressor extends Regressor<ForestRegressorOptions, Forest> {
  readonly #splitter: Splitter;

  protected constructor(options: Partial<ForestRegressorOptions>, splitter: Splitter) {
    super(options, forestRegressorOptions(splitter));
    checkSampling(this.type, this.options);
    this.#splitter = splitter;
  }

  /** @internal */
  override get traits(): Traits {
    return TREE_TRAITS;
  }

  /** Each feature's share of the squared error that the splits remove, averaged over the trees. */
  get featureImportances(): Float64Array {
    return this.state.importances.slice();
  }

  /** R² on rows that were ever left out, by the trees that did not see them; null without that option. */
  get oobScore(): number | null {
    return this.state.oobScore;
  }

  protected train(data: RegressionData): Work<Forest> {
    return growForest(data, { ...this.options, splitter: this.#splitter }, { weights: data.weights });
  }

  protected *estimate(X: Rows, { trees }: Forest): Work<Float64Array> {
    return (yield* averageTrees(trees, X)).data;
  }

  protected stateRules(state: Forest & Fitted): StateRules<Forest> {
    return forestRules(state, 1);
  }
}

/**
 * Breiman's random forest: each tree grows on its own sample of the rows. The trees' errors differ, so their
 * average has much less variance than any one of them.
 *
 * @example
 * new RandomForestRegressor({ minSamplesLeaf: 5 }).fit(X, y).predict(X);
 */
export class RandomForestRegressor extends ForestRegressor {
  static override readonly type: string = 'RandomForestRegressor';

  constructor(options: Partial<ForestRegressorOptions> = {}) {
    super(options, 'best');
  }
}

/**
 * A forest of extremely randomised trees: each node tries one random threshold for each feature that it draws.
 * Its predictions are smoother than a random forest's.
 *
 * @example
 * new ExtraTreesRegressor().fit(X, y).predict(X);
 */
export class ExtraTreesRegressor extends ForestRegressor {
  static override readonly type: string = 'ExtraTreesRegressor';

  constructor(options: Partial<ForestRegressorOptions> = {}) {
    super(options, 'random');
  }
}
