import type { Fitted, StateRules } from '../../core/estimator.js';
import { countOf } from '../../core/portion.js';
import { memberSeed } from '../../core/random.js';
import { readRows } from '../../core/rows.js';
import { takeRows } from '../../core/take-rows.js';
import { progress, withoutProgress, type Work } from '../../runtime/work.js';
import { withWorkspace } from '../../runtime/workspace.js';
import { Bootstrap } from '../../tree/bootstrap.js';
import { importancesOf, TREE_TRAITS } from '../../tree/fitted.js';
import { batchSize, growTrees, toShares } from '../../tree/grow.js';
import { treesOf, type Trees } from '../../tree/nodes.js';
import type { TreeOptions } from '../../tree/options.js';
import { planGrowth, type TreeData } from '../../tree/plan.js';
import { sumTrees } from '../../tree/predict.js';
import { OutOfBag, rowsWhere, savedOobScore } from '../out-of-bag.js';
import type { ForestSampling } from './options.js';
import { Shelf } from '../../tree/shelf.js';

export interface Forest {
  trees: Trees;
  importances: Float64Array;
  oobScore: number | null;
}

export interface Weighing {
  /** How much each row counts: as its chance of being drawn, where there are samples. */
  weights: Float64Array | null;
  /** Turns the counts of a sample into its tree's weights. */
  reweigh?: (counts: Float64Array) => Float64Array | null;
}

/** The columns are ranked once, and the trees grow in batches. */
export function growForest(
  data: TreeData,
  options: TreeOptions & ForestSampling,
  { weights, reweigh }: Weighing,
): Work<Forest> {
  return withWorkspace(function* (ws) {
    const { rows, cols } = data.X;
    const { nEstimators, maxSamples, randomState } = options;
    const bootstrap = options.bootstrap
      ? new Bootstrap(ws, rows, countOf(maxSamples ?? 'all', rows), weights)
      : null;
    const plan = yield* planGrowth(ws, data, options);
    const outOfBag = options.oobScore ? new OutOfBag(data) : null;
    const shelf = new Shelf(plan.outputs, nEstimators);
    const importances = new Float64Array(cols);

    while (shelf.count < nEstimators) {
      const seedlings = Array.from(
        { length: Math.min(batchSize(ws, plan), nEstimators - shelf.count) },
        (_, k) => {
          const seed = memberSeed(randomState, shelf.count + k);
          return { seed, weights: bootstrap && reweigh ? reweigh(bootstrap.counts(seed)) : weights };
        },
      );
      const batch = yield* growTrees(ws, plan, seedlings, { bootstrap: reweigh ? null : bootstrap });
      for (const [k, tree] of batch.entries()) {
        shelf.add(tree.trees);
        for (let j = 0; j < cols; j++) importances[j] += tree.importances[j];
        if (bootstrap && outOfBag)
          yield* predictUnseen(tree.trees, data, bootstrap.counts(seedlings[k].seed), outOfBag);
        yield progress(shelf.count, nEstimators);
      }
    }
    return {
      trees: shelf.trees,
      importances: toShares(importances),
      oobScore: outOfBag?.score() ?? null,
    };
  });
}

function* predictUnseen(tree: Trees, { X }: TreeData, counts: Float64Array, outOfBag: OutOfBag): Work {
  const unseen = rowsWhere(counts, (count) => count === 0);
  if (unseen.length === 0) return;
  outOfBag.add(
    unseen,
    yield* withoutProgress(sumTrees(tree, readRows('X', takeRows(X, unseen), TREE_TRAITS))),
  );
}

export function forestRules({ nFeaturesIn }: Fitted, outputs: number): StateRules<Forest> {
  return {
    trees: treesOf(nFeaturesIn, outputs),
    importances: importancesOf(nFeaturesIn),
    oobScore: savedOobScore(),
  };
}
