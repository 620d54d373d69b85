// Newton's method for logistic regression. Between the parameters of outputs c and d, the Hessian of the loss
// is Σ weight h x xᵀ, with h = p_c (1 − p_c) where c = d, and under softmax −p_c p_d elsewhere.
import { LossKind } from '../../../assembly/loss/linear.js';
import { copy } from '../../core/transfer.js';
import { scaleRows, zeros } from '../../linalg/blocks/arrange.js';
import { factorCholesky } from '../../linalg/blocks/cholesky.js';
import { addGram, addProduct } from '../../linalg/blocks/multiply.js';
import { solveGram } from '../../linalg/blocks/triangular.js';
import type { Heading } from '../../optimize/line-search.js';
import { checkDenseCurvature, LOOSELY_FLAT, type Method } from '../../optimize/methods.js';
import type { Point } from '../../optimize/objective.js';
import { times } from '../../optimize/vectors.js';
import { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { inTableUnits } from '../solver/objective.js';
import type { Targets } from '../solver/passes.js';
import type { Scaling } from '../solver/scaling.js';

/** Added to the diagonal as a share of its largest entry: repeated columns, and softmax itself, leave flat directions. */
const DAMPING = 1e-11;
/** Added as well under an L1 penalty, as a share of the gradient: it then has a part along those directions. */
const KINK_DAMPING = 0.03;
/** Values of the table that are weighted at a time. */
const SLAB_VALUES = 2 ** 19;

export interface NewtonProblem {
  table: Block;
  targets: Targets;
  scaling: Scaling;
  hasKinks: boolean;
}

export function newton(ws: Workspace, problem: NewtonProblem): Method {
  return {
    *heading(point): Work<Heading> {
      const { x, gradient } = point;
      checkDenseCurvature('newton', x.length);
      const mark = ws.mark();
      const hessian = yield* lossHessian(ws, problem, inTableUnits(problem.scaling, x));
      yield* toScaledCost(ws, problem, point, hessian);
      yield* factorCholesky(ws, hessian, 0);
      const step = ws.put(times(-1, gradient));
      yield* solveGram(ws, hessian, step);
      const direction = ws.column(step);
      ws.releaseTo(mark);
      return { direction, step: 1, flatness: LOOSELY_FLAT };
    },
  };
}

/** The upper triangle, in the table's units. */
function* lossHessian(
  ws: Workspace,
  { table, targets }: NewtonProblem,
  parameters: Float64Array,
): Work<Block> {
  const { kind, outputs, shares } = targets;
  const width = table.cols + 1;
  const hessian = yield* zeros(ws, parameters.length, parameters.length);
  const w = new Block(ws.put(parameters).address, outputs, width);
  const blockOf = (c: number, d: number): Block => hessian.part(c * width, d * width, width, width);
  const height = Math.ceil(SLAB_VALUES / Math.max(width, outputs));
  for (let from = 0; from < table.rows; from += height) {
    const mark = ws.mark();
    const slab = table.rowRange(from, Math.min(table.rows, from + height));
    const p = yield* probabilitiesOf(ws, slab, w, kind);
    const roots = new Float64Array(slab.rows);
    for (let c = 0; c < outputs; c++) {
      for (let d = c; d < (kind === LossKind.softmax ? outputs : c + 1); d++) {
        for (let i = 0; i < slab.rows; i++) {
          const other = c === d ? 1 - p[i * outputs + c] : p[i * outputs + d];
          roots[i] = Math.sqrt(p[i * outputs + c] * other * (shares.values ? shares.values[from + i] : 1));
        }
        yield* addWeightedGram(ws, slab, roots, blockOf(c, d), c === d ? 1 : -1);
      }
    }
    ws.releaseTo(mark);
  }
  // The blocks off the diagonal are symmetric too, and are needed whole.
  for (let c = 0; kind === LossKind.softmax && c < outputs; c++) {
    for (let d = c + 1; d < outputs; d++) {
      for (let i = 1; i < width; i++)
        yield copy(ws, blockOf(c, d).part(0, i, i, 1).t, blockOf(c, d).part(i, 0, 1, i));
    }
  }
  return hessian;
}

function* probabilitiesOf(ws: Workspace, slab: Block, w: Block, kind: LossKind): Work<Float64Array> {
  const scores = ws.block(slab.rows, w.rows);
  const intercepts = ws.column(w);
  const { heap } = ws;
  for (let k = 0; k < slab.rows * w.rows; k++) heap[scores.address / 8 + k] = intercepts[k % w.rows];
  yield* addProduct(ws, slab, w.colRange(1).t, scores);
  if (kind === LossKind.softmax) ws.kernels.softmaxRows(scores.address, scores.rows, scores.cols);
  else ws.kernels.sigmoid(scores.address, scores.rows * scores.cols);
  return ws.read(scores.address, scores.rows * scores.cols);
}

/** target += sign Σ root² x xᵀ, where each x is a row with a 1 in front. */
function* addWeightedGram(
  ws: Workspace,
  slab: Block,
  roots: Float64Array,
  target: Block,
  sign: number,
): Work {
  const mark = ws.mark();
  const weighted = ws.block(slab.rows, slab.cols + 1);
  yield ws.each(
    'scaledRowsWithOne',
    { count: slab.rows, cost: 4 * weighted.cols },
    slab.address,
    slab.cols,
    ws.put(roots).address,
    weighted.address,
  );
  yield* addGram(ws, weighted, target, sign);
  ws.releaseTo(mark);
}

/**
 * Turns it into the Hessian of the penalised mean over scaled coordinates. A parameter that rests at zero is
 * left out: an intercept that is not fitted, or a coefficient held there by an L1 penalty.
 */
function* toScaledCost(
  ws: Workspace,
  { targets, scaling, hasKinks }: NewtonProblem,
  { x, gradient, steepness }: Point,
  hessian: Block,
): Work {
  const { width, stiffness } = scaling;
  const ones = new Float64Array(hessian.rows).fill(1 / Math.sqrt(targets.shares.total));
  const units = inTableUnits(scaling, ones).map((unit, k) => (x[k] === 0 && gradient[k] === 0 ? 0 : unit));
  yield* scaleRows(ws, hessian, units);
  yield* scaleRows(ws, hessian.t, units);
  const diagonal = ws.column(hessian.diagonal());
  const damping =
    DAMPING * diagonal.reduce((most, entry) => Math.max(most, entry), DAMPING) +
    (hasKinks ? KINK_DAMPING * steepness : 0);
  diagonal.forEach((entry, k) => {
    ws.set(hessian, k, k, entry + damping + (k % width > 0 ? stiffness[(k % width) - 1] : 0));
  });
}
