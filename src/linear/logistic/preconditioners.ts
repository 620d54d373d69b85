// First guesses at the inverse Hessian, for L-BFGS to build on.
import { LossKind } from '../../../assembly/loss/linear.js';
import { sumOf } from '../../core/lists.js';
import { factorCholesky } from '../../linalg/blocks/cholesky.js';
import { solveGram } from '../../linalg/blocks/triangular.js';
import { MOST_DENSE_PARAMETERS, type Preconditioner } from '../../optimize/methods.js';
import type { Point } from '../../optimize/objective.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Targets } from '../solver/passes.js';
import type { Scaling } from '../solver/scaling.js';
import {
  addWeightedGram,
  FLAT,
  rowCurvatures,
  takeShared,
  toScaledCost,
  type DenseProblem,
} from './curvature.js';

/**
 * The loss curves as p (1 − p), which falls with the cost as the classes come apart, while the penalty's
 * curvature stays. For rare features, which the penalty rules, that changes the right step a hundredfold.
 */
export function byDiagonal({ width, stiffness }: Scaling, { kind, outputs, hinge }: Targets): Preconditioner {
  // At θ = 0 with two classes, p (1 − p) = 0.25 and the cost is ln 2.
  const curvaturePerCost = (hinge ? 4 : kind === LossKind.softmax ? 0.54 : 0.36) / outputs;
  const most = hinge ? 2 : 0.25;
  return function* ({ cost }, vectors): Work {
    const ofLoss = Math.min(most, Math.max(1e-12, curvaturePerCost * cost));
    for (const v of vectors) {
      for (let row = 0; row < v.length; row += width) {
        v[row] /= ofLoss;
        for (let j = 1; j < width; j++) v[row + j] /= ofLoss * (1 - stiffness[j - 1]) + stiffness[j - 1];
      }
      yield;
    }
  };
}

/** About as many steps as the classes' Hessians cost. */
export function stepsPerHessian({ scaling: { width }, table }: DenseProblem): number {
  return Math.ceil(8 + (width / 48) * (1 + width / table.rows));
}

export function hessiansFit({ scaling, targets }: DenseProblem): boolean {
  return targets.outputs * scaling.width ** 2 <= MOST_DENSE_PARAMETERS ** 2;
}

/**
 * Each class's own Hessian, worked out anew every so many steps; until the first time, `meanwhile`. Easy fits
 * end before they pay for it, and hard ones (MNIST, pen digits) take a tenth of the steps.
 */
export function byClassHessians(
  ws: Workspace,
  problem: DenseProblem,
  meanwhile: Preconditioner,
  interval = stepsPerHessian(problem),
): Preconditioner {
  const { kind, outputs } = problem.targets;
  const { width, stiffness } = problem.scaling;
  if (!hessiansFit(problem)) return meanwhile;
  let factors: Block[] = [];
  let steps = 0;
  return function* (point, vectors): Work {
    if (++steps % interval === 0) {
      if (factors.length === 0) factors = Array.from({ length: outputs }, () => ws.block(width, width));
      yield* factorHessians(ws, problem, point, factors);
    }
    if (factors.length === 0) return yield* meanwhile(point, vectors);

    for (const v of vectors) {
      // Softmax ignores what all classes share, so along that only the penalty curves.
      const shared = kind === LossKind.softmax ? takeShared(v, width) : null;
      const mark = ws.mark();
      const solved = ws.put(v);
      for (const [c, r] of factors.entries())
        yield* solveGram(ws, r, solved.rowRange(c * width, (c + 1) * width));
      v.set(ws.read(solved.address, v.length));
      ws.releaseTo(mark);
      if (!shared) continue;
      takeShared(v, width);
      for (let k = 0; k < v.length; k++)
        if (k % width > 0) v[k] += shared[k % width] / Math.max(FLAT, stiffness[(k % width) - 1]);
    }
  };
}

/** Rows with less than this share of the mean curvature are counted on the diagonal alone. Most rows are, once classes come apart. */
const SLIGHT = 0.1;
/** A hinge's Hessian knows nothing of the rows that a step brings inside the margin; this share of the gradient stands in. */
const HINGE_DAMPING = 0.1;

function* factorHessians(
  ws: Workspace,
  problem: DenseProblem,
  { x, gradient, steepness }: Point,
  factors: Block[],
): Work {
  const { width } = problem.scaling;
  const damping = problem.targets.hinge ? HINGE_DAMPING * steepness : 0;
  const curvatures = yield* rowCurvatures(ws, problem, x);
  for (const [c, hessian] of factors.entries()) {
    const h = curvatures(c, c);
    const least = (SLIGHT * sumOf(h)) / h.length;
    let slight = 0;
    for (let i = 0; i < h.length; i++) {
      if (h[i] >= least) continue;
      slight += h[i];
      h[i] = 0;
    }
    ws.kernels.clear(hessian.address, width * width);
    yield* addWeightedGram(ws, problem.table, h, hessian, 1);
    const isHeld = (k: number): boolean => x[c * width + k] === 0 && gradient[c * width + k] === 0;
    yield* toScaledCost(ws, problem.scaling, hessian, isHeld, slight + damping);
    yield* factorCholesky(ws, hessian, 0);
  }
}
