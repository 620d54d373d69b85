// Coordinate descent, stopped by the duality gap: a proven bound on how far the cost is above its least.
import type { RegressionData } from '../../core/regressor.js';
import { progress, warning, type Work } from '../../runtime/work.js';
import { withWorkspace, type Workspace } from '../../runtime/workspace.js';
import type { Plane } from '../linear-regressor.js';
import { checkParameters, type Convergence } from '../solver/trajectory.js';
import { leap, positionOf } from './leap.js';
import { loadCoordinateProblem, type CoordinateProblem, type Penalty } from './problem.js';

export interface CoordinateFit extends Plane, Convergence {
  dualGap: number;
  costHistory: Float64Array;
}

/** Sweeps over the non-zero coefficients alone, between two over all of them. */
const ACTIVE_SWEEPS = 40;
/** A move below this share of the target's length is mostly rounding, and no path to leap along. */
const ROUNDING_MOVE = 1e-11;
/** Leaps leave errors of about 1e-11 in the residual, which a much finer tolerance would chase for ever. */
const FINEST_LEAPING_TOL = 1e-6;
/** Values that a sweep reads between two chances to pause. */
const VALUES_AT_ONCE = 2 ** 20;

export function fitElasticNet(
  data: RegressionData,
  options: Penalty & { maxIter: number; tol: number },
): Work<CoordinateFit> {
  return withWorkspace(function* (ws): Work<CoordinateFit> {
    const { maxIter, tol } = options;
    const problem = yield* loadCoordinateProblem(ws, data, options);
    const { target, totalWeight, unit } = problem;
    const inUnitsOfY = (cost: number): number => (cost / totalWeight) * unit * unit;
    const startCost = ws.kernels.dot(target.address, target.address, target.rows) / 2;
    const smallMove = tol * Math.sqrt(2 * startCost);
    const leastToLeap = tol < FINEST_LEAPING_TOL ? Infinity : ROUNDING_MOVE * Math.sqrt(2 * startCost);
    let settledMove = smallMove / 100;

    const costs = [inUnitsOfY(startCost)];
    let converged = false;
    while (!converged && costs.length <= maxIter) {
      const move = Math.max(
        yield* sweep(ws, problem, 'all'),
        yield* refine(ws, problem, settledMove, leastToLeap),
      );
      const cost = primalCost(ws, problem);
      // Without a penalty the gap never closes, and only standing still tells.
      converged =
        tol > 0 &&
        move <= smallMove &&
        (move <= tol * smallMove || cost - (yield* dualCost(ws, problem, options)) <= tol * startCost);
      // Small moves with the gap still open: under a weak penalty, only a closer solution closes it.
      if (move <= smallMove) settledMove /= 10;
      yield progress(costs.push(inUnitsOfY(cost)) - 1, maxIter, inUnitsOfY(cost));
    }
    if (!converged && tol > 0) {
      yield warning(
        'not-converged',
        `Coordinate descent had not converged after ${maxIter} rounds. Raise maxIter or alpha.`,
      );
    }

    const gap = Math.max(0, primalCost(ws, problem) - (yield* dualCost(ws, problem, options)));
    const coef = ws.column(problem.z).map((z, j) => z * problem.factors[j] * unit);
    const intercept = coef.reduce((rest, value, j) => rest - value * problem.means[j], problem.level);
    checkParameters(Float64Array.of(intercept));
    return {
      coef,
      intercept,
      converged,
      nIter: costs.length - 1,
      dualGap: inUnitsOfY(gap),
      costHistory: Float64Array.from(costs),
    };
  });
}

/** Sweeps the non-zero coefficients until they settle, or else leaps. Returns the size of the leap. */
function* refine(
  ws: Workspace,
  problem: CoordinateProblem,
  settledMove: number,
  leastToLeap: number,
): Work<number> {
  let move = 0;
  function* settles(): Work<boolean> {
    for (let round = 0; round < ACTIVE_SWEEPS / 2; round++)
      if ((move = yield* sweep(ws, problem, 'active')) <= settledMove) return true;
    return false;
  }
  if (yield* settles()) return 0;
  const halfway = positionOf(ws, problem);
  return (yield* settles()) || move <= leastToLeap ? 0 : leap(ws, problem, halfway);
}

/** Returns the largest move, as a length among the fitted values. */
function* sweep(
  ws: Workspace,
  { record, z, state, columnSize }: CoordinateProblem,
  which: 'all' | 'active',
): Work<number> {
  ws.set(state, 1, 0, 0);
  const columns = Math.ceil(VALUES_AT_ONCE / (columnSize + 1));
  for (let from = 0; from < z.rows; from += columns) {
    ws.kernels.sweepCoordinates(from, Math.min(z.rows, from + columns), record, Number(which === 'active'));
    yield;
  }
  return ws.get(state, 1);
}

function squaredResidual(ws: Workspace, { residual, state, totalWeight }: CoordinateProblem): number {
  return Math.max(
    0,
    ws.kernels.dot(residual.address, residual.address, residual.rows) - ws.get(state, 0) ** 2 / totalWeight,
  );
}

function primalCost(ws: Workspace, problem: CoordinateProblem): number {
  const { l1, l2 } = problem;
  const penalty = ws
    .column(problem.z)
    .reduce((sum, z, j) => (z === 0 ? sum : sum + l1[j] * Math.abs(z) + (l2[j] * z * z) / 2), 0);
  return squaredResidual(ws, problem) / 2 + penalty;
}

/**
 * A lower bound on the cost, from the residual: the better of Fenchel's dual at the residual itself, which needs
 * an L2 part, and the lasso's dual at the residual shrunk until it is feasible, with any L2 part as extra rows.
 */
function* dualCost(ws: Workspace, problem: CoordinateProblem, { positive }: Penalty): Work<number> {
  const { record, target, residual, l1, l2 } = problem;
  const mark = ws.mark();
  const correlations = ws.block(l1.length, 1);
  yield ws.each(
    'correlateColumns',
    { count: l1.length, cost: 4 * problem.columnSize },
    record,
    correlations.address,
  );
  const excess = (pull: number, j: number): number => (positive ? pull : Math.abs(pull)) - l1[j];
  let shrink = 1;
  let extraRows = 0;
  let conjugate = 0;
  for (const [j, pull] of ws.column(correlations).entries()) {
    const z = ws.get(problem.z, j);
    const ridgePull = z === 0 ? 0 : l2[j] * z;
    extraRows += ridgePull * z;
    if (excess(pull - ridgePull, j) > 0)
      shrink = Math.min(shrink, l1[j] / (l1[j] + excess(pull - ridgePull, j)));
    if (excess(pull, j) > 0) conjugate += excess(pull, j) ** 2 / (2 * l2[j]);
  }
  ws.releaseTo(mark);
  const agreement = ws.kernels.dot(target.address, residual.address, target.rows);
  const squares = squaredResidual(ws, problem);
  return Math.max(
    agreement - squares / 2 - conjugate,
    shrink * agreement - (shrink * shrink * (squares + extraRows)) / 2,
  );
}
