import type { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import type { Work } from '../runtime/work.js';
import { treeCount, type Trees } from '../tree/nodes.js';
import { findLeaves, sumTrees } from '../tree/predict.js';

/** For each row of X, the mean over the trees of its leaves' values. */
export function* averageTrees(trees: Trees, X: Rows): Work<Matrix> {
  const means = yield* sumTrees(trees, X);
  const { data } = means;
  const count = treeCount(trees);
  let overflows = false;
  for (let i = 0; i < data.length; i++) {
    overflows ||= !Number.isFinite(data[i]);
    data[i] /= count;
  }
  if (!overflows) return means;
  // Targets near the largest number have a mean but no sum.
  data.fill(0);
  for (let from = 0; from < count; from++) {
    const leaves = yield* findLeaves(trees, X, { from, to: from + 1 });
    for (let i = 0; i < data.length; i++)
      data[i] += trees.values[leaves[i]] / (from + 1) - data[i] / (from + 1);
  }
  return means;
}
