import { LossKind } from '../../../assembly/loss/linear.js';
import { copy } from '../../core/transfer.js';
import { zeros } from '../../linalg/blocks/arrange.js';
import { factorCholesky } from '../../linalg/blocks/cholesky.js';
import { solveGram } from '../../linalg/blocks/triangular.js';
import type { Heading } from '../../optimize/line-search.js';
import { checkDenseCurvature, LOOSELY_FLAT, type Method } from '../../optimize/methods.js';
import { times } from '../../optimize/vectors.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Scaling } from '../solver/scaling.js';
import {
  addWeightedGram,
  FLAT,
  rowCurvatures,
  takeShared,
  toScaledCost,
  type DenseProblem,
} from './curvature.js';

/** Under an L1 penalty the gradient has a part along the Hessian's flat directions; this share of it damps them. */
const KINK_DAMPING = 0.03;

/** Newton's method: each step solves H d = −∇J. */
export function newton(ws: Workspace, problem: DenseProblem, { hasKinks }: { hasKinks: boolean }): Method {
  return {
    *heading({ x, gradient, steepness }): Work<Heading> {
      checkDenseCurvature('newton', x.length);
      const mark = ws.mark();
      const hessian = yield* lossHessian(ws, problem, x);
      // At rest at zero: an intercept that is not fitted, or a coefficient held there by an L1 penalty.
      const isHeld = (k: number): boolean => x[k] === 0 && gradient[k] === 0;
      yield* toScaledCost(ws, problem.scaling, hessian, isHeld, hasKinks ? KINK_DAMPING * steepness : 0);
      yield* factorCholesky(ws, hessian, 0);
      const step = ws.put(times(-1, gradient));
      yield* solveGram(ws, hessian, step);
      const direction = ws.column(step);
      ws.releaseTo(mark);
      if (problem.targets.kind === LossKind.softmax) dropDrift(direction, problem.scaling, hasKinks);
      return { direction, step: 1, flatness: LOOSELY_FLAT };
    },
  };
}

/** Where no penalty holds it, a step that all classes share is only rounding, magnified. */
function dropDrift(direction: Float64Array, { width, stiffness }: Scaling, hasKinks: boolean): void {
  const shared = takeShared(direction.slice(), width);
  for (let k = 0; k < direction.length; k++) {
    const j = k % width;
    if (j === 0 || (!hasKinks && stiffness[j - 1] < FLAT)) direction[k] -= shared[j];
  }
}

/** The upper triangle, in the table's units. */
function* lossHessian(ws: Workspace, problem: DenseProblem, u: Float64Array): Work<Block> {
  const { kind, outputs } = problem.targets;
  const { width } = problem.scaling;
  const hessian = yield* zeros(ws, u.length, u.length);
  const curvatures = yield* rowCurvatures(ws, problem, u);
  for (let c = 0; c < outputs; c++) {
    for (let d = c; d < (kind === LossKind.softmax ? outputs : c + 1); d++) {
      const block = hessian.part(c * width, d * width, width, width);
      yield* addWeightedGram(ws, problem.table, curvatures(c, d), block, c === d ? 1 : -1);
      // A block off the diagonal is symmetric too, and is needed whole.
      for (let i = 1; c < d && i < width; i++)
        yield copy(ws, block.part(0, i, i, 1).t, block.part(i, 0, 1, i));
    }
  }
  return hessian;
}
