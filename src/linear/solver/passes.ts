// A linear model's loss and gradient over a dense or a sparse table.
import { Loss, LOSS_ROWS, LossKind } from '../../../assembly/loss/linear.js';
import type { Rows } from '../../core/rows.js';
import { transposeSparse, type SparseParts } from '../../core/sparse.js';
import { copy, duplicate, loadSparse } from '../../core/transfer.js';
import { zeros } from '../../linalg/blocks/arrange.js';
import { addProduct } from '../../linalg/blocks/multiply.js';
import { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Pass, Summed } from './objective.js';
import { loadStandardized, type Columns, type Shares } from './standardize.js';
import { standardizeSparse } from './standardize-sparse.js';

/** The shape of a hinge loss, as in assembly/loss/hinge.ts. */
export interface Hinge {
  width: number;
  mostPull: number;
}

export interface Targets {
  kind: LossKind;
  outputs: number;
  /** Values for the squared loss; otherwise class codes. */
  values: Float64Array | Int32Array;
  shares: Shares;
  hinge?: Hinge;
}

export interface Features extends Columns {
  pass: Pass;
  /** The standardised table, if it is dense. */
  table: Block | null;
}

/** What a pass needs in the workspace besides the table. */
interface LoadedLoss {
  record: number;
  outputs: number;
  intercepts: Block;
}

export function* loadFeatures(ws: Workspace, X: Rows, targets: Targets, centre: boolean): Work<Features> {
  const { kind, outputs, values, shares, hinge } = targets;
  const how = { centre, weighRows: false, byBulk: kind !== LossKind.squared };
  const intercepts = ws.block(outputs, 1);
  const record = ws.record(Loss, {
    kind,
    outputs,
    targets: values instanceof Int32Array ? ws.putInts(values) : ws.put(values).address,
    weights: shares.values ? ws.put(shares.values).address : 0,
    intercepts: intercepts.address,
    hingeWidth: hinge?.width ?? 0,
    mostPull: hinge?.mostPull ?? 0,
  });
  const loss = { record, outputs, intercepts };
  if (!X.sparse) {
    const dense = yield* loadStandardized(ws, X, null, shares, how);
    return { ...dense, pass: (outputs === 1 ? fusedPass : productPass)(ws, dense.table, loss) };
  }
  const sparse = yield* standardizeSparse(X.sparse, shares, how);
  return { ...sparse, pass: yield* sparsePass(ws, sparse.columns, sparse.offsets, loss), table: null };
}

/** Operations that a score's loss takes, with its exp and log. */
const LOSS_COST = 100;

/** Scores, loss and gradient of a few rows at a time, so that the table is read once. */
function fusedPass(ws: Workspace, { address, rows, cols }: Block, { record, intercepts }: LoadedLoss): Pass {
  const w = ws.floats(cols);
  const before = 2 + 2 * LOSS_ROWS;
  return function* (parameters): Work<Summed> {
    ws.set(intercepts, 0, 0, parameters[0]);
    ws.write(w, parameters.subarray(1));
    const extent = { count: rows, cost: 4 * cols + LOSS_COST, least: LOSS_ROWS };
    const sums = yield* ws.sum('lossOfRows', extent, before + cols, address, cols, w, record);
    sums[before - 1] = sums[1];
    return { loss: sums[0], gradient: sums.subarray(before - 1) };
  };
}

/** The rows of parameters in the workspace, with the intercepts where the loss looks for them. */
function putParameters(ws: Workspace, parameters: Float64Array, { outputs, intercepts }: LoadedLoss): Block {
  const block = new Block(ws.put(parameters).address, outputs, parameters.length / outputs);
  ws.write(intercepts.address, ws.column(block));
  return block;
}

/** Turns the dense `scores` into residuals, writes the intercepts' gradient to the first column of `gradient`, and returns the loss. */
function* applyLoss(
  ws: Workspace,
  scores: Block,
  gradient: Block,
  { record, outputs }: LoadedLoss,
): Work<number> {
  const extent = { count: scores.rows, cost: outputs * LOSS_COST, least: LOSS_ROWS };
  const sums = yield* ws.sum('lossOfScores', extent, 1 + 3 * outputs + LOSS_ROWS, scores.address, record);
  for (let k = 0; k < outputs; k++) ws.set(gradient, k, 0, sums[1 + k]);
  return sums[0];
}

/** With several outputs, scores and gradient are matrix products. */
function productPass(ws: Workspace, table: Block, loss: LoadedLoss): Pass {
  return function* (parameters): Work<Summed> {
    const mark = ws.mark();
    const w = putParameters(ws, parameters, loss);
    const scores = yield* zeros(ws, table.rows, w.rows);
    const gradient = yield* zeros(ws, w.rows, w.cols);
    yield* addProduct(ws, table, w.colRange(1).t, scores);
    const value = yield* applyLoss(ws, scores, gradient, loss);
    yield* addProduct(ws, scores.t, table, gradient.colRange(1));
    const summed = { loss: value, gradient: ws.read(gradient.address, parameters.length) };
    ws.releaseTo(mark);
    return summed;
  };
}

/** The table is held by rows for the scores and by columns for the gradient. The columns' means go into the intercepts. */
function* sparsePass(
  ws: Workspace,
  columns: SparseParts,
  offsets: Float64Array,
  loss: LoadedLoss,
): Work<Pass> {
  const { outputs, intercepts } = loss;
  const byColumns = loadSparse(ws, columns);
  const byRows = loadSparse(ws, yield* transposeSparse(columns));
  const means = ws.put(offsets).address;
  const [features, rows] = [columns.rows, columns.cols];
  const work = 10 * outputs * columns.data.length;
  return function* (parameters): Work<Summed> {
    const mark = ws.mark();
    const w = putParameters(ws, parameters, loss);
    for (let k = 0; k < outputs; k++)
      ws.set(intercepts, k, 0, ws.get(w, k) - ws.kernels.dot(w.at(k, 1), means, features));
    const byFeature = yield* duplicate(ws, w.colRange(1).t);
    const scores = ws.block(rows, outputs);
    yield ws.each(
      'sparseScores',
      { count: rows, cost: work / rows },
      byRows,
      byFeature.address,
      outputs,
      scores.address,
    );
    const gradient = w;
    const value = yield* applyLoss(ws, scores, gradient, loss);
    yield ws.each(
      'sparseScores',
      { count: features, cost: work / features },
      byColumns,
      scores.address,
      outputs,
      byFeature.address,
    );
    yield copy(ws, byFeature.t, gradient.colRange(1));
    for (let k = 0; k < outputs; k++)
      ws.kernels.axpy(-ws.get(gradient, k), means, gradient.at(k, 1), features);
    const summed = { loss: value, gradient: ws.read(gradient.address, parameters.length) };
    ws.releaseTo(mark);
    return summed;
  };
}
