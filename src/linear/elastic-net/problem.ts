// An elastic-net problem in the workspace, in standardised units, as the coordinate kernel reads it.
import { Coordinates } from '../../../assembly/loss/coordinate.js';
import type { RegressionData } from '../../core/regressor.js';
import type { SparseParts } from '../../core/sparse.js';
import { duplicate, loadSparse } from '../../core/transfer.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { featureColumns, loadDesign } from '../least-squares/design.js';
import { standardTargets, tableFor } from '../least-squares/problems.js';
import { sharesOf, type Columns } from '../solver/standardize.js';
import { standardizeSparse } from '../solver/standardize-sparse.js';

export interface Penalty {
  alpha: number;
  l1Ratio: number;
  positive: boolean;
  fitIntercept: boolean;
}

/** Minimise ½ ‖target − A z‖² + Σ l1 |z| + ½ Σ l2 z², which is J totalWeight / unit² at θ = z factors unit. */
export interface CoordinateProblem extends Columns {
  record: number;
  z: Block;
  residual: Block;
  target: Block;
  state: Block;
  l1: Float64Array;
  l2: Float64Array;
  /** Values stored in a column, on average. */
  columnSize: number;
  totalWeight: number;
  level: number;
  unit: number;
}

type Loaded = Pick<
  CoordinateProblem,
  keyof Columns | 'target' | 'columnSize' | 'totalWeight' | 'level' | 'unit'
> & {
  layout: { dense: number; sparse: number; means: number };
};

/** Sweeps that a fit can be expected to need, counted as passes over the table. */
const USUAL_PASSES = 150;

function* loadDense(ws: Workspace, data: RegressionData, fitIntercept: boolean): Work<Loaded> {
  const design = yield* loadDesign(ws, data, fitIntercept, 0);
  const { features, totalWeight, means, factors } = design;
  const columns = yield* duplicate(ws, (yield* tableFor(ws, design, USUAL_PASSES)).t);
  return {
    ...featureColumns(design),
    layout: { dense: columns.address, sparse: 0, means: 0 },
    target: columns.rowRange(features).t,
    columnSize: columns.cols,
    totalWeight,
    level: means[features],
    unit: 1 / factors[features],
  };
}

function* loadStored(
  ws: Workspace,
  data: RegressionData,
  X: SparseParts,
  fitIntercept: boolean,
): Work<Loaded> {
  const shares = sharesOf(data.weights, X.rows);
  const { columns, offsets, ...scaled } = yield* standardizeSparse(X, shares, {
    centre: fitIntercept,
    weighRows: true,
  });
  const { values, score } = standardTargets(data, fitIntercept);
  shares.values?.forEach((share, i) => (values[i] *= Math.sqrt(share)));
  const layout = { dense: 0, sparse: loadSparse(ws, columns), means: ws.put(offsets).address };
  return {
    ...scaled,
    ...score,
    layout,
    target: ws.put(values),
    columnSize: X.data.length / X.cols,
    totalWeight: shares.total,
  };
}

export function* loadCoordinateProblem(
  ws: Workspace,
  data: RegressionData,
  { alpha, l1Ratio, positive, fitIntercept }: Penalty,
): Work<CoordinateProblem> {
  const { sparse } = data.X;
  const { layout, ...loaded } = sparse
    ? yield* loadStored(ws, data, sparse, fitIntercept)
    : yield* loadDense(ws, data, fitIntercept);
  const { factors, norms, target, totalWeight, unit } = loaded;
  const l1 = factors.map((factor) => (totalWeight * alpha * l1Ratio * factor) / unit);
  const l2 = factors.map((factor) => totalWeight * alpha * (1 - l1Ratio) * factor * factor);
  const z = ws.put(new Float64Array(factors.length));
  const residual = ws.put(ws.column(target));
  const state = ws.put([0, 0]);
  const record = ws.record(Coordinates, {
    ...layout,
    length: target.rows,
    totalWeight,
    positive: Number(positive),
    residual: residual.address,
    state: state.address,
    z: z.address,
    squares: ws.put(norms.map((norm) => norm * norm)).address,
    l1: ws.put(l1).address,
    l2: ws.put(l2).address,
  });
  return { ...loaded, record, z, residual, state, l1, l2 };
}
