import type { Fitted, StateRules, Traits } from '../core/estimator.js';
import { Regressor, type RegressionData } from '../core/regressor.js';
import type { Rows } from '../core/rows.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { grownTreeRules, heightsOf, TREE_TRAITS } from './fitted.js';
import { growAlone, growInto, type GrownTree } from './grow.js';
import { treeRegressorOptions, type DecisionTreeRegressorOptions } from './options.js';
import type { GrowthPlan } from './plan.js';
import { sumTrees } from './predict.js';

/**
 * Predicts by a sequence of questions of the form x ≤ threshold. Each node asks the one that most lowers the
 * squared error of its rows, and a leaf predicts the mean of the targets that reached it. Missing values go to
 * whichever side is better.
 *
 * @example
 * new DecisionTreeRegressor({ maxDepth: 1 }).fit([[1], [2], [8]], [10, 12, 30]).predict([[3]]); // Float64Array [11]
 */
export class DecisionTreeRegressor extends Regressor<DecisionTreeRegressorOptions, GrownTree> {
  static override readonly type: string = 'DecisionTreeRegressor';

  constructor(options: Partial<DecisionTreeRegressorOptions> = {}) {
    super(options, treeRegressorOptions());
  }

  /** @internal */
  override get traits(): Traits {
    return TREE_TRAITS;
  }

  /** Each feature's share of the squared error that the splits remove. */
  get featureImportances(): Float64Array {
    return this.state.importances.slice();
  }

  /** The number of splits and leaves. */
  get nodeCount(): number {
    return this.state.trees.kinds.length;
  }

  /** The number of splits on the longest way to a leaf. */
  get depth(): number {
    return heightsOf(this.state.trees)[0];
  }

  /** @internal The state itself, which must not be changed. */
  grown(): GrownTree {
    return this.state;
  }

  /** @internal A fit to data that an ensemble has already ranked. */
  fittingTo(ws: Workspace, plan: GrowthPlan, { weights }: RegressionData): Work<this> {
    const seedling = { seed: this.options.randomState, weights };
    return this.commit(growInto({ nFeaturesIn: plan.cols }, ws, plan, seedling));
  }

  protected train(data: RegressionData): Work<GrownTree> {
    return growAlone(data, this.options);
  }

  protected *estimate(X: Rows, { trees }: GrownTree): Work<Float64Array> {
    return (yield* sumTrees(trees, X)).data;
  }

  protected stateRules(state: GrownTree & Fitted): StateRules<GrownTree> {
    return grownTreeRules(state, 1);
  }
}
