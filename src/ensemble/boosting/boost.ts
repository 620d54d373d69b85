// Gradient boosting (Friedman 2001) by Newton steps, with trees grown on histograms (Ke and others 2017).
import type { StateRules } from '../../core/estimator.js';
import { holdOut } from '../../core/hold-out.js';
import { Random } from '../../core/random.js';
import type { Rows } from '../../core/rows.js';
import { boolean, floats, rule } from '../../core/rules.js';
import { progress, type Work } from '../../runtime/work.js';
import { withWorkspace } from '../../runtime/workspace.js';
import { treeCount, treesOf, type Trees } from '../../tree/nodes.js';
import { joinTrees } from '../../tree/shelf.js';
import { featureChooser } from './allowed.js';
import { Booster } from './booster.js';
import { Grower } from './grower.js';
import type { Goal } from './losses.js';
import type { BoostingOptions } from './options.js';
import { arrange } from './rows.js';
import { binTable } from './table.js';

export interface Boosted {
  /** The scores before any tree, one for each output. */
  baseline: Float64Array;
  /** Round by round, a tree for each output. */
  trees: Trees;
  converged: boolean;
  /** Minus the loss, at the start and after each round. */
  trainScore: Float64Array;
  validationScore: Float64Array;
}

/** `earlyStopping: 'auto'` stops early above this many rows. */
const AUTO_STOPPING_ROWS = 10_000;
/** `tol` shrinks in step with a starting loss below this, so that targets in small units do not end a fit at once. */
const SMALL_LOSS = 1e-3;

function hasStalled(losses: number[], { nIterNoChange, tol }: BoostingOptions): boolean {
  if (losses.length <= nIterNoChange) return false;
  const [reference, ...recent] = losses.slice(-nIterNoChange - 1);
  const bar = reference - tol * Math.min(1, Math.abs(losses[0]) / SMALL_LOSS);
  return recent.every((loss) => loss >= bar);
}

export function boost(
  X: Rows,
  goal: Goal,
  weights: Float64Array | null,
  options: BoostingOptions,
): Work<Boosted> {
  return withWorkspace(function* (ws) {
    const { maxIter, earlyStopping, validationFraction } = options;
    ws.expect(X.rows * (X.cols / 4 + 3 * goal.outputs + 4));
    const random = new Random(options.randomState);
    const chooseFeatures = featureChooser(options, X.cols, random);
    const stopsEarly = earlyStopping === 'auto' ? X.rows > AUTO_STOPPING_ROWS : earlyStopping;
    const strata = goal.targets instanceof Int32Array ? goal.targets : null;
    const share = stopsEarly ? (validationFraction ?? 0) : 0;
    const arrangement = arrange(X.rows, yield* holdOut(X.rows, strata, weights, share, random));
    const validates = arrangement.training < X.rows;
    yield;
    const table = yield* binTable(ws, { X, weights }, arrangement, options, random);
    const grower = new Grower(ws, table, arrangement.training, options, chooseFeatures);
    const booster = new Booster(ws, grower, goal, weights, arrangement, options);

    const trees: Trees[] = [];
    const [training, validation]: number[][] = [[], []];
    let converged = false;
    for (let round = 0; round <= maxIter && !converged; round++) {
      if (round > 0)
        for (let output = 0; output < goal.outputs; output++) trees.push(yield* booster.addTree(output));
      training.push(yield* booster.trainingLoss());
      if (validates) validation.push(yield* booster.validationLoss());
      if (round > 0) yield progress(round, maxIter, training[round]);
      converged = stopsEarly && hasStalled(validates ? validation : training, options);
    }
    const [trainScore, validationScore] = [training, validation].map((losses) =>
      Float64Array.from(losses, (loss) => -loss),
    );
    return { baseline: booster.baseline, trees: joinTrees(trees), converged, trainScore, validationScore };
  });
}

export function roundsOf({ trees }: Boosted): number {
  return treeCount(trees) / trees.outputs;
}

export function boostedRules(state: Boosted & { nFeaturesIn: number }, outputs: number): StateRules<Boosted> {
  const isHistory = (value: unknown): boolean => floats(roundsOf(state) + 1).accepts(value);
  return {
    baseline: floats(outputs),
    trees: treesOf(state.nFeaturesIn, outputs),
    converged: boolean(),
    trainScore: rule('a score for the start and for each round', isHistory),
    validationScore: rule(
      'like trainScore, or empty',
      (value) => floats(0).accepts(value) || isHistory(value),
    ),
  };
}
