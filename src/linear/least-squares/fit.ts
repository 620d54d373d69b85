// One fit of least squares, with or without a penalty, from the data to the fitted state.
import { firstNonFinite } from '../../core/floats.js';
import type { RegressionData } from '../../core/regressor.js';
import { gradientDescent, type Point } from '../../optimize/gradient-descent.js';
import type { Block } from '../../runtime/block.js';
import { NumericalError } from '../../runtime/errors.js';
import { progress, type Work } from '../../runtime/work.js';
import { withWorkspace, type Workspace } from '../../runtime/workspace.js';
import { startingTheta, Trajectory, type DescentOptions, type SolverReport } from '../trajectory.js';
import { interceptFor, SquaredCost } from './cost.js';
import { loadDesign, type Design } from './design.js';
import { solveDirectly, type DirectSolver } from './direct.js';
import { quickTriangle, remainderOf } from './triangle.js';

export interface LeastSquaresOptions extends DescentOptions {
  /**
   * `'normal'` solves the normal equation, and hands over to QR where that would lose digits; `'auto'` is the
   * same. `'qr'` and `'svd'` use those factorisations, and `'gd'` is batch gradient descent.
   */
  solver: DirectSolver | 'gd';
}

export interface LinearFit extends SolverReport {
  coef: Float64Array;
  intercept: number;
  rank: number | null;
}

export function fitLeastSquares(
  data: RegressionData,
  options: LeastSquaresOptions,
  alpha: number,
): Work<LinearFit> {
  return withWorkspace(function* (ws) {
    const { rows, cols } = data.X;
    const start = startingTheta(options, cols);
    ws.expect(rows * (cols + 1) + (options.solver === 'gd' ? 0 : Math.min(rows, cols + 1) * (cols + 1)));
    const design = yield* loadDesign(ws, data, options.fitIntercept, alpha);
    const fit = yield* options.solver === 'gd'
      ? descend(ws, design, start, options)
      : solve(ws, design, start, options, options.solver);
    if (firstNonFinite(fit.coef) < 0 && Number.isFinite(fit.intercept)) return fit;
    throw new NumericalError(
      'The coefficients are too large for 64-bit numbers. Bring X and y to more similar scales.',
    );
  });
}

/** A direct solver makes one step, from the start to the optimum. */
function* solve(
  ws: Workspace,
  design: Design,
  start: Float64Array,
  options: DescentOptions,
  solver: DirectSolver,
): Work<LinearFit> {
  const { features, factors, norms, means, penalties, totalWeight } = design;
  const inUnitsOfY = (squares: number): number =>
    squares / (2 * totalWeight) / factors[features] / factors[features];
  const trajectory = new Trajectory(options);
  const cost = new SquaredCost(ws, design, design.table);
  const startCost = options.initial
    ? cost.unscaled((yield* cost.raw(start)).cost)
    : inUnitsOfY(norms[features] ** 2) + means[features] ** 2 / 2;
  trajectory.add(startCost, () => start);
  yield progress(0, 1, startCost);

  const { v, rank, squares } = yield* solveDirectly(ws, design, solver);
  const z = v.subarray(0, features);
  const coef = z.map((value, j) => (value * factors[j]) / factors[features] + 0);
  const intercept = interceptFor(design, coef);
  const endCost = inUnitsOfY(z.reduce((sum, value, j) => sum + (penalties[j] * value) ** 2, squares));
  trajectory.add(endCost, () => Float64Array.from([intercept, ...coef]));
  yield progress(1, 1, endCost);
  return { coef, intercept, rank, ...trajectory.report(true) };
}

function* descend(
  ws: Workspace,
  design: Design,
  start: Float64Array,
  options: DescentOptions,
): Work<LinearFit> {
  const cost = new SquaredCost(ws, design, yield* tableForEpochs(ws, design, options));
  const isTextbook = options.learningRate !== 'auto';
  const thetaAt = ({ x }: Point, step: number): Float64Array =>
    isTextbook ? x : step === 0 ? start : cost.toRaw(x);
  const trajectory = new Trajectory(options);
  const { point, nIter, stopReason } = yield* gradientDescent(
    (x) => (isTextbook ? cost.raw(x) : cost.scaled(x)),
    isTextbook ? start : cost.toScaled(start),
    {
      ...options,
      costNoise: cost.noise,
      *observe(step, reached) {
        trajectory.add(cost.unscaled(reached.cost), () => thetaAt(reached, step));
        yield progress(step, options.maxIter, cost.unscaled(reached.cost));
      },
    },
  );
  const theta = thetaAt(point, nIter);
  return {
    coef: theta.slice(1),
    intercept: theta[0],
    rank: null,
    ...(yield* trajectory.conclude(stopReason)),
  };
}

/** Epochs that a descent with a tolerance can be expected to need. */
const USUAL_EPOCHS = 100;

/**
 * The triangle has the same cost and gradient as the table at every θ, and building it costs about one
 * epoch for every eight columns. After that, an epoch's time no longer depends on the number of rows.
 */
function* tableForEpochs(ws: Workspace, design: Design, { maxIter, tol }: DescentOptions): Work<Block> {
  const { table, features } = design;
  const epochs = tol > 0 ? Math.min(maxIter, USUAL_EPOCHS) : maxIter;
  if (epochs * (1 - table.cols / table.rows) < 3 + table.cols / 8) return table;
  const r = yield* quickTriangle(ws, design);
  // From the normal equation, the least cost is a difference of large numbers; the table gives it in full.
  if (
    !ws.column(r.diagonal()).every((pivot, j) => j < features || Math.abs(pivot) > 1e-2 * design.norms[j])
  ) {
    ws.set(r, features, features, (yield* remainderOf(ws, design, r, features)).length);
  }
  return r;
}
