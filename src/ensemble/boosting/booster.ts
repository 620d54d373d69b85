// The scores of the rows being fitted, and the steps that improve them.
import { Loss, Objective, ONE_ROW } from '../../../assembly/boosting/gradients.js';
import { Limit } from '../../../assembly/boosting/layout.js';
import { meanOver } from '../../core/scores.js';
import { treeKit } from '../../runtime/embedded/tree.js';
import { NumericalError, overflowError } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Trees } from '../../tree/nodes.js';
import { Draft } from './draft.js';
import type { Leaf } from './frontier.js';
import type { Grower } from './grower.js';
import type { Goal } from './losses.js';
import type { BoostingOptions } from './options.js';
import { weightedQuantile } from './quantile.js';
import { arranged, type Arrangement } from './rows.js';

/** The least sum of hessians in a leaf, where rows weigh 1 or more. It keeps a Newton step finite. */
const LEAST_HESSIAN = 1e-3;
/** Operations in a row's loss and derivatives, for each output. */
const LOSS_COST = 40;

/** The largest power of two that keeps `total` within `limit`. */
function scaleFor(total: number, limit: number): number {
  return 2 ** Math.min(1000, Math.floor(Math.log2(limit / total)));
}

export class Booster {
  readonly baseline: Float64Array;
  readonly #rows: number;
  readonly #training: number;
  /** The mean weight of the rows that train, and of those held out. */
  readonly #meanWeights: number[];
  readonly #objective: number;
  readonly #scores: number;
  readonly #targets: number;
  readonly #leafValues: number;
  /** What `boostingGradients` last gathered over the training rows. */
  #sums: Float64Array = new Float64Array(0);

  constructor(
    private readonly ws: Workspace,
    private readonly grower: Grower,
    private readonly goal: Goal,
    givenWeights: Float64Array | null,
    arrangement: Arrangement,
    private readonly options: BoostingOptions,
  ) {
    const { outputs } = goal;
    const training = (this.#training = arrangement.training);
    const rows = (this.#rows = arrangement.places.length);
    const targets = arranged(goal.targets, arrangement);
    const weights = givenWeights && arranged(givenWeights, arrangement);
    this.#meanWeights = [weights?.subarray(0, training), weights?.subarray(training)].map((part) =>
      part ? meanOver(part.length, null, (i) => part[i]) : 1,
    );
    this.baseline = goal.baseline(targets.subarray(0, training), weights && weights.subarray(0, training));
    this.#targets = targets instanceof Int32Array ? ws.putInts(targets) : ws.put(targets).address;
    this.#scores = ws.floats(rows * outputs);
    this.#leafValues = ws.floats(grower.mostLeaves);
    this.#objective = ws.words(Objective, {
      loss: goal.loss,
      outputs,
      targets: this.#targets,
      weights: weights ? ws.put(weights).address : 0,
      scores: this.#scores,
      gradients: ws.floats(rows * outputs),
      hessians: ws.floats(rows * outputs),
    });
    const { heap } = ws;
    for (let at = 0; at < rows * outputs; at++) heap[this.#scores / 8 + at] = this.baseline[at % outputs];
  }

  /** The mean loss of the training rows. Their derivatives are left ready for the next round. */
  *trainingLoss(): Work<number> {
    this.#sums = yield* this.#gather(0, this.#training);
    return (this.goal.factor * this.#sums[0]) / (this.#training * this.#meanWeights[0]);
  }

  *validationLoss(): Work<number> {
    const count = this.#rows - this.#training;
    const [loss] = yield* this.#gather(this.#training, count);
    return (this.goal.factor * loss) / (count * this.#meanWeights[1]);
  }

  /** Fits a tree to the derivatives for one output, and adds it to the scores. */
  *addTree(output: number): Work<Trees> {
    const { ws, grower, goal, options } = this;
    const { growth, limits } = grower;
    const gradientScale = scaleFor(this.#sums[1 + 2 * output], 2 ** 51);
    const hessianScale = scaleFor(this.#sums[2 + 2 * output], ONE_ROW / 2);
    // The Poisson hessian is in the units of y, as all of them are in the units of the weights.
    const unit = this.#meanWeights[0] * (goal.loss === Loss.poisson ? Math.exp(this.baseline[0]) : 1);
    ws.heap[limits / 8 + Limit.leastHessian] = Math.max(1, LEAST_HESSIAN * Math.min(1, unit) * hessianScale);
    ws.heap[limits / 8 + Limit.l2] = options.l2Regularization * hessianScale;
    const extent = { count: this.#rows, cost: 15 };
    yield ws
      .using(treeKit)
      .each('packGradients', extent, growth, this.#objective, output, gradientScale, hessianScale);

    const draft = new Draft(output);
    const leaves = yield* grower.grow(draft);
    for (const leaf of leaves) {
      const step =
        goal.loss === Loss.pinball
          ? this.#residualQuantile(leaf)
          : leaf.value * (hessianScale / gradientScale);
      const value = options.learningRate * step;
      if (!Number.isFinite(value)) throw diverged();
      draft.setLeaf(leaf.node, value);
      ws.heap[this.#leafValues / 8 + leaf.id] = value;
      if (goal.loss === Loss.pinball) yield;
    }
    yield grower.addToScores(this.#leafValues, leaves.length, this.#scores + 8 * output, goal.outputs);
    return draft.finish(goal.outputs);
  }

  *#gather(first: number, count: number): Work<Float64Array> {
    const { outputs, quantile } = this.goal;
    const extent = { count, cost: LOSS_COST * outputs };
    const sums = yield* this.ws
      .using(treeKit)
      .sum('boostingGradients', extent, 1 + 2 * outputs, this.#objective, quantile, first);
    if (!sums.every(Number.isFinite)) throw diverged();
    return sums;
  }

  /** The best value for a leaf under the pinball loss. The packed hessians are the weights, as whole numbers. */
  #residualQuantile(leaf: Leaf): number {
    const { heap } = this.ws;
    const pairs = this.grower.pairs / 8;
    const [residuals, weights] = [new Float64Array(leaf.rows), new Float64Array(leaf.rows)];
    const [targets, scores] = [this.#targets / 8, this.#scores / 8];
    let count = 0;
    for (const row of this.grower.rowsOf(leaf)) {
      residuals[count] = heap[targets + row] - heap[scores + row];
      weights[count] = heap[pairs + 2 * row + 1] - ONE_ROW;
      if (weights[count] > 0) count++;
    }
    return weightedQuantile(residuals.subarray(0, count), weights.subarray(0, count), this.goal.quantile);
  }
}

function diverged(): NumericalError {
  return overflowError(
    'The loss',
    'Lower learningRate, raise l2Regularization, or scale y or sampleWeight down.',
  );
}
