// A least-squares problem in the workspace, in the form that every solver starts from.
import { RESIDUAL_ROWS } from '../../../assembly/loss/squared.js';
import type { RegressionData } from '../../core/regressor.js';
import { load } from '../../core/transfer.js';
import { unitFactor } from '../../linalg/blocks/arrange.js';
import type { Block } from '../../runtime/block.js';
import { NumericalError } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';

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
  const cols = features + 1;
  const table = ws.block(X.rows, cols);
  yield* load(ws, X, table.colRange(0, features));
  yield* load(ws, y, table.colRange(features));

  const mark = ws.mark();
  const { address, heaviest, largest, totalWeight, weightedRows } = loadWeights(ws, weights, X.rows);
  const origins = fitIntercept ? ws.read(table.at(heaviest), cols) : new Float64Array(cols);
  const mapping = ws.block(3, cols);
  ws.write(mapping.at(0), origins);
  const extent = { count: X.rows, cost: 6 * cols, least: 32 };
  const deviations = yield* ws.sum(
    'meanDeviations',
    extent,
    2 * cols,
    table.address,
    cols,
    address,
    totalWeight,
    mapping.address,
  );
  checkRange(deviations.subarray(cols));
  const offsets = fitIntercept ? deviations.slice(0, cols) : origins;
  const factors = deviations.slice(cols).map(unitFactor);
  ws.write(mapping.at(1), offsets);
  ws.write(mapping.at(2), factors);
  const norms = (yield* ws.sum(
    'standardizeRows',
    extent,
    cols,
    table.address,
    cols,
    address,
    mapping.address,
  )).map(Math.sqrt);
  ws.releaseTo(mark);

  const means = origins.map((origin, j) => origin + offsets[j]);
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

interface LoadedWeights {
  /** 0 when all rows count alike. */
  address: number;
  heaviest: number;
  largest: number;
  totalWeight: number;
  weightedRows: number;
}

function loadWeights(ws: Workspace, weights: Float64Array | null, rows: number): LoadedWeights {
  if (!weights) return { address: 0, heaviest: 0, largest: 1, totalWeight: rows, weightedRows: rows };
  let heaviest = 0;
  for (let i = 1; i < rows; i++) if (weights[i] > weights[heaviest]) heaviest = i;
  const largest = weights[heaviest];
  const address = ws.floats(rows);
  const shares = ws.heap.subarray(address / 8, address / 8 + rows);
  let totalWeight = 0;
  let weightedRows = 0;
  for (let i = 0; i < rows; i++) {
    totalWeight += shares[i] = weights[i] / largest;
    if (shares[i] > 0) weightedRows++;
  }
  return { address, heaviest, largest, totalWeight, weightedRows };
}

function checkRange(spreads: Float64Array): void {
  const column = spreads.findIndex((spread) => !Number.isFinite(spread));
  if (column < 0) return;
  const name = column === spreads.length - 1 ? 'y' : `column ${column} of X`;
  throw new NumericalError(
    `The values in ${name} lie further apart than 64-bit numbers can hold. Scale them down.`,
  );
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
