// The raw scores of a boosted model, at its end or round by round.
import type { Matrix } from '../../core/matrix.js';
import type { Rows } from '../../core/rows.js';
import { complete, type Work } from '../../runtime/work.js';
import { treeCount } from '../../tree/nodes.js';
import { sumTrees } from '../../tree/predict.js';
import type { Boosted } from './boost.js';

function addBaseline(sums: Matrix, baseline: Float64Array): Matrix {
  const { data, cols } = sums;
  for (let at = 0; at < data.length; at += cols) for (let k = 0; k < cols; k++) data[at + k] += baseline[k];
  return sums;
}

/** The raw scores: a row for each row of X, a column for each output. */
export function* boostedScores(X: Rows, { trees, baseline }: Boosted): Work<Matrix> {
  return addBaseline(yield* sumTrees(trees, X), baseline);
}

/** What `finish` makes of the raw scores after each round. */
export function* stages<Answer>(
  X: Rows,
  { trees, baseline }: Boosted,
  finish: (scores: Matrix) => Answer,
): Generator<Answer, void, undefined> {
  const { outputs } = trees;
  const totals = new Float64Array(X.rows * outputs);
  for (let from = 0; from < treeCount(trees); from += outputs) {
    const sums = complete(sumTrees(trees, X, { from, to: from + outputs }));
    for (let at = 0; at < totals.length; at++) sums.data[at] = totals[at] += sums.data[at];
    yield finish(addBaseline(sums, baseline));
  }
}
