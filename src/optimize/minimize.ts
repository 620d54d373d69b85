import { supervisionRules } from '../core/estimator.js';
import { option, resolveOptions } from '../core/options.js';
import { either, integer, nonNegative, oneOf, positive } from '../core/rules.js';
import { complete, progress, warning, type Supervision, type Work } from '../runtime/work.js';
import {
  evaluate,
  notFinite,
  readStart,
  refuseUnwrittenGradient,
  type CostFunction,
} from './cost-function.js';
import { defaultMaxIter, descend, MOST_STEPS, type StopReason } from './descend.js';
import type { MethodName } from './methods.js';
import type { Point } from './objective.js';

export interface MinimizeOptions extends Required<Supervision> {
  /** Gradient descent, conjugate gradient, BFGS or L-BFGS. Default: `'lbfgs'`. */
  method: MethodName;
  /** For `'gd'`: a number is the textbook's fixed rate. Default: `'auto'`, which searches for each step. */
  learningRate: number | 'auto';
  /** Default: 10,000 for `'gd'`, otherwise 1,000. */
  maxIter: number;
  /** Stop once no entry of the gradient is larger. 0 runs exactly `maxIter` steps. Default: 1e-6. */
  tol: number;
}

export interface MinimizeResult {
  x: Float64Array;
  cost: number;
  /** The cost at the start and after each step. */
  costHistory: Float64Array;
  nIter: number;
  converged: boolean;
  stopReason: StopReason;
}

const ADVICE = {
  maxIter: 'it ran out of steps. Raise maxIter, or bring the parameters to similar scales',
  stalled: 'no step lowers the cost. Test the gradient with checkGradient, or raise tol',
  diverged: 'the cost diverged. Lower learningRate',
};

/**
 * Finds a local minimum of a smooth function, starting from `x0`.
 *
 * @example
 * const { x } = minimize(([a], gradient) => {
 *   gradient[0] = 2 * (a - 3);
 *   return (a - 3) ** 2;
 * }, [0]); // x is [3]
 */
export function minimize(
  costFunction: CostFunction,
  x0: ArrayLike<number>,
  options: Partial<MinimizeOptions> = {},
): MinimizeResult {
  const start = readStart('minimize', costFunction, x0);
  const settings = resolveOptions<MinimizeOptions>('minimize', options, {
    method: option(oneOf('gd', 'cg', 'bfgs', 'lbfgs'), 'lbfgs'),
    learningRate: option(either(positive(), oneOf('auto')), 'auto'),
    maxIter: { rule: integer(1, MOST_STEPS), fallback: ({ method }) => defaultMaxIter(method) },
    tol: option(nonNegative(), 1e-6),
    ...supervisionRules(),
  });
  return complete(minimizing(costFunction, start, settings), settings);
}

function* minimizing(
  costFunction: CostFunction,
  start: Float64Array,
  { method, learningRate, maxIter, tol }: MinimizeOptions,
): Work<MinimizeResult> {
  const isFixed = method === 'gd' && learningRate !== 'auto';
  const costs: number[] = [];
  // A search backs away from a point outside the function's domain; only if that is what ends the run is it an error.
  const sinceLastStep: Point[] = [];
  function* objective(x: Float64Array): Work<Point> {
    yield;
    const point = evaluate(costFunction, x);
    if (!Number.isFinite(point.cost + point.steepness)) sinceLastStep[0] ??= point;
    return point;
  }
  const { point, nIter, stopReason } = yield* descend(objective, start, {
    method: isFixed ? { learningRate, costNoise: Number.EPSILON ** 2, isQuadratic: false } : method,
    maxIter,
    tol,
    *observe(step, reached): Work {
      if (reached.cost !== costs.at(-1)) sinceLastStep.length = 0;
      costs.push(reached.cost);
      yield progress(step, maxIter, reached.cost);
    },
  });
  if (point.cost === costs[0]) refuseUnwrittenGradient(costFunction, point);
  const converged = stopReason === 'converged';
  if (!converged && sinceLastStep.length > 0) throw notFinite(sinceLastStep[0]);
  if (!converged && tol > 0)
    yield warning('not-converged', `minimize did not converge: ${ADVICE[stopReason]}.`);
  return {
    x: point.x,
    cost: point.cost,
    costHistory: Float64Array.from(costs),
    nIter,
    converged,
    stopReason,
  };
}
