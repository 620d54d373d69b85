// One fit of least squares, with or without a penalty, from the data to the fitted state.
import type { RegressionData } from '../../core/regressor.js';
import type { MethodName } from '../../optimize/methods.js';
import { InputError } from '../../runtime/errors.js';
import { progress, type Work } from '../../runtime/work.js';
import { withWorkspace, type Workspace } from '../../runtime/workspace.js';
import type { Plane } from '../linear-regressor.js';
import { iterate } from '../solver/iterate.js';
import {
  checkParameters,
  startingTheta,
  Trajectory,
  type DescentOptions,
  type SolverReport,
} from '../solver/trajectory.js';
import { loadDesign, thetaOf, type Design } from './design.js';
import { solveDirectly, type DirectSolver } from './direct.js';
import { denseQuadratic, sparseQuadratic, tableFor, type Quadratic } from './problems.js';

export interface LeastSquaresOptions extends DescentOptions {
  /**
   * Direct: `'normal'` solves the normal equation, and hands over to QR where that would lose digits; `'qr'` and
   * `'svd'` use those factorisations. Iterative: `'gd'` (batch gradient descent), `'cg'`, `'bfgs'` and `'lbfgs'`.
   * The default, `'auto'`, is `'normal'`, or `'lbfgs'` for a CsrMatrix.
   */
  solver: DirectSolver | MethodName;
}

export interface LinearFit extends Plane, SolverReport {
  rank: number | null;
}

interface Solution {
  theta: Float64Array;
  report: SolverReport;
  rank?: number;
}

function isDirect(solver: LeastSquaresOptions['solver']): solver is DirectSolver {
  return ['auto', 'normal', 'qr', 'svd'].includes(solver);
}

/** Passes that a solver with a tolerance can be expected to need. */
const USUAL_PASSES = 100;

export function fitLeastSquares(
  data: RegressionData,
  options: LeastSquaresOptions,
  alpha: number,
): Work<LinearFit> {
  return withWorkspace(function* (ws): Work<LinearFit> {
    const {
      theta,
      report,
      rank = null,
    } = yield* (data.X.sparse ? fitSparse : fitDense)(ws, data, options, alpha);
    checkParameters(theta);
    return { coef: theta.slice(1), intercept: theta[0], rank, ...report };
  });
}

function* fitDense(
  ws: Workspace,
  data: RegressionData,
  options: LeastSquaresOptions,
  alpha: number,
): Work<Solution> {
  const { solver, maxIter, tol } = options;
  const { rows, cols } = data.X;
  const start = startingTheta(options, cols);
  ws.expect((rows + (isDirect(solver) ? Math.min(rows, cols + 1) : 0)) * (cols + 1));
  const design = yield* loadDesign(ws, data, options.fitIntercept, alpha);
  if (isDirect(solver)) return yield* solve(ws, design, start, options, solver);
  const table = yield* tableFor(ws, design, tol > 0 ? Math.min(maxIter, USUAL_PASSES) : maxIter);
  return yield* iterate(
    { ...denseQuadratic(ws, design, table), method: solver, isQuadratic: true, start },
    options,
  );
}

function* fitSparse(
  ws: Workspace,
  data: RegressionData,
  options: LeastSquaresOptions,
  alpha: number,
): Work<Solution> {
  const method = options.solver === 'auto' ? 'lbfgs' : options.solver;
  if (isDirect(method))
    throw new InputError(
      `solver '${method}' needs a dense X, and got a CsrMatrix. Use solver: 'auto', or pass X.toDense().`,
    );
  const start = startingTheta(options, data.X.cols);
  const problem = yield* sparseQuadratic(ws, data, options.fitIntercept, alpha);
  return yield* iterate({ ...problem, method, isQuadratic: true, start }, options);
}

/** A direct solver makes one step, from the start to the optimum. */
function* solve(
  ws: Workspace,
  design: Design,
  start: Float64Array,
  options: DescentOptions,
  solver: DirectSolver,
): Work<Solution> {
  const { features, factors, norms, means, penalties, totalWeight } = design;
  const inUnitsOfY = (squares: number): number =>
    squares / (2 * totalWeight) / factors[features] / factors[features];
  const trajectory = new Trajectory(options, start.length);
  const startCost = options.initial
    ? yield* costAt(denseQuadratic(ws, design, design.table), start)
    : inUnitsOfY(norms[features] ** 2) + means[features] ** 2 / 2;
  trajectory.add(startCost, () => start);
  yield progress(0, 1, startCost);

  const { v, rank, squares } = yield* solveDirectly(ws, design, solver);
  const theta = thetaOf(design, v);
  // A penalty may be infinite, and then holds its z at 0.
  const endCost = inUnitsOfY(
    v.subarray(0, features).reduce((sum, z, j) => sum + (z && penalties[j] * z) ** 2, squares),
  );
  trajectory.add(endCost, () => theta);
  yield progress(1, 1, endCost);
  return { theta, rank, report: trajectory.report(true) };
}

function* costAt({ objective, scaling }: Quadratic, theta: Float64Array): Work<number> {
  return (yield* objective(scaling.toScaled(theta))).cost * scaling.score.unit ** 2;
}
