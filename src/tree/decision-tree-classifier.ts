import { rowWeights, type ClassWeight } from '../core/class-weight.js';
import type { ClassificationData, FittedClassifier } from '../core/classifier.js';
import type { StateRules, Traits } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { lengthOf } from '../core/lists.js';
import type { Matrix } from '../core/matrix.js';
import { ProbabilisticClassifier } from '../core/probabilistic.js';
import type { Rows } from '../core/rows.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { grownTreeRules, heightsOf, TREE_TRAITS } from './fitted.js';
import { growAlone, growInto, type GrownTree } from './grow.js';
import { treeClassifierOptions, type DecisionTreeClassifierOptions } from './options.js';
import type { GrowthPlan } from './plan.js';
import { sumTrees } from './predict.js';

/**
 * Classifies by a sequence of questions of the form x ≤ threshold. Each node asks the one that most lowers the
 * impurity of its rows' labels, and a leaf predicts the shares of the classes that reached it. Missing values
 * go to whichever side is better.
 *
 * @example
 * new DecisionTreeClassifier().fit([[1], [2], [8]], ['low', 'low', 'high']).predict([[6]]); // ['high']
 */
export class DecisionTreeClassifier<Known extends Label = Label> extends ProbabilisticClassifier<
  Known,
  DecisionTreeClassifierOptions,
  GrownTree
> {
  static override readonly type: string = 'DecisionTreeClassifier';

  constructor(options: Partial<DecisionTreeClassifierOptions> = {}) {
    super(options, treeClassifierOptions());
  }

  /** @internal */
  override get traits(): Traits {
    return TREE_TRAITS;
  }

  /** Each feature's share of the impurity that the splits remove. */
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

  /** @internal A fit to data that an ensemble has already ranked. `leaves` receives the leaf of each row. */
  fittingTo(ws: Workspace, plan: GrowthPlan, data: ClassificationData, leaves?: Int32Array): Work<this> {
    const seedling = { seed: this.options.randomState, weights: treeWeights(this.options.classWeight, data) };
    return this.commit(
      growInto({ nFeaturesIn: plan.cols, classes: data.classes }, ws, plan, seedling, leaves),
    );
  }

  protected train(data: ClassificationData): Work<GrownTree> {
    return growAlone({ ...data, weights: treeWeights(this.options.classWeight, data) }, this.options);
  }

  protected probabilities(X: Rows, { trees }: GrownTree): Work<Matrix> {
    return sumTrees(trees, X);
  }

  protected learnedRules(state: GrownTree & FittedClassifier): StateRules<GrownTree> {
    return grownTreeRules(state, lengthOf(state.classes));
  }
}

/** As in scikit-learn's trees, `'balanced'` goes by the numbers of rows, so that it does not undo a booster's weights. */
function treeWeights(classWeight: ClassWeight, data: ClassificationData): Float64Array | null {
  const { weights } = data;
  if (classWeight !== 'balanced' || !weights) return rowWeights(classWeight, data);
  return (
    rowWeights(classWeight, { ...data, weights: null })?.map((weight, i) => weight * weights[i]) ?? weights
  );
}
