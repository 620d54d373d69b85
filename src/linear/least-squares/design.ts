// A least-squares problem in the workspace, in the form that every solver starts from.
import { RESIDUAL_ROWS } from '../../../assembly/loss/squared.js';
import type { RegressionData } from '../../core/regressor.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { loadStandardized, sharesOf, type Columns } from '../solver/standardize.js';

/**
 * The table [X y], each column centred and multiplied by a power of two that brings it near unit spread,
 * and each row multiplied by the root of its weight. In these units the parameters are
 * z = θ factors[y] / factors, and the problem is to minimise ‖table (z, −1)‖² + ‖penalties z‖².
 */
export interface Design {
  table: Block;
  /** The number of features, and so the index of y in the table and in the lists below. */
  features: number;
  fitIntercept: boolean;
  /** The sum of the weights, on a scale where the largest is 1, and the number of rows that have any. */
  totalWeight: number;
  weightedRows: number;
  /** √alpha, on the scale of those weights. */
  rootAlpha: number;
  /** In the original units; zeros when there is no intercept. */
  means: Float64Array;
  factors: Float64Array;
  penalties: Float64Array;
  /** The length of each column of the table. */
  norms: Float64Array;
  /** The length below which a column, or what is left of it beside others, is only rounding. */
  floors: Float64Array;
}

export function* loadDesign(
  ws: Workspace,
  { X, y, weights }: RegressionData,
  fitIntercept: boolean,
  alpha: number,
): Work<Design> {
  const features = X.cols;
  const shares = sharesOf(weights, X.rows);
  const { total: totalWeight, rows: weightedRows, largest } = shares;
  const { table, means, factors, norms } = yield* loadStandardized(ws, X, y, shares, {
    centre: fitIntercept,
    weighRows: true,
  });
  const rootAlpha = Math.sqrt(alpha) / Math.sqrt(largest);
  // Stored values are rounded in proportion to their size before centring; the solvers round in proportion to it after.
  const floors = norms.map((norm, j) => {
    const uncentred = Math.hypot(norm, Math.sqrt(totalWeight) * means[j] * factors[j]);
    return norm === 0
      ? 0
      : Number.EPSILON * (2 * uncentred + 8 * (Math.sqrt(X.rows) + Math.sqrt(features)) * norm);
  });
  const penalties = factors.map((factor) => rootAlpha * factor);
  return {
    table,
    features,
    fitIntercept,
    totalWeight,
    weightedRows,
    rootAlpha,
    means,
    factors,
    penalties,
    norms,
    floors,
  };
}

/** The columns of X alone. */
export function featureColumns({ features, means, factors, norms }: Design): Columns {
  return {
    means: means.subarray(0, features),
    factors: factors.subarray(0, features),
    norms: norms.subarray(0, features),
  };
}

/** θ with the intercept first, from the parameters z of the design's own columns. */
export function thetaOf({ features, means, factors }: Design, z: Float64Array): Float64Array {
  const theta = new Float64Array(features + 1);
  theta[0] = means[features];
  for (let j = 0; j < features; j++) {
    theta[j + 1] = (z[j] * factors[j]) / factors[features] + 0;
    theta[0] -= theta[j + 1] * means[j];
  }
  return theta;
}

export interface Residuals {
  /** ‖table v‖² */
  squares: number;
  /** tableᵀ table v */
  gradient: Float64Array;
}

/** One pass over a dense table. */
export function* residuals(ws: Workspace, table: Block, v: Float64Array): Work<Residuals> {
  const mark = ws.mark();
  const { rows, cols } = table;
  const extent = { count: rows, cost: 4 * cols + 8, least: 32 };
  const sums = yield* ws.sum(
    'squaredError',
    extent,
    cols + 1 + RESIDUAL_ROWS,
    table.address,
    cols,
    ws.put(v).address,
  );
  ws.releaseTo(mark);
  return { squares: sums[cols], gradient: sums.subarray(0, cols) };
}
