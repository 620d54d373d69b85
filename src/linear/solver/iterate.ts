import { descend } from '../../optimize/descend.js';
import type { Method, MethodName } from '../../optimize/methods.js';
import type { Objective, Point } from '../../optimize/objective.js';
import { progress, type Work } from '../../runtime/work.js';
import type { Scaling } from './scaling.js';
import { Trajectory, type DescentOptions, type SolverReport } from './trajectory.js';

export interface IterativeProblem {
  /** Over scaled coordinates. */
  objective: Objective;
  scaling: Scaling;
  method: MethodName | Method;
  isQuadratic: boolean;
  /** θ, in raw coordinates. */
  start: Float64Array;
}

/** Runs an iterative solver on a linear model, and records its way in raw coordinates. */
export function* iterate(
  problem: IterativeProblem,
  options: DescentOptions,
): Work<{ theta: Float64Array; report: SolverReport }> {
  const { objective, scaling, method, isQuadratic, start } = problem;
  const { learningRate, maxIter, tol } = options;
  const { level, unit } = scaling.score;
  // Rounding in the cost grows with the size of the scores before centring.
  const costNoise = 1e-22 * (1 + (level / unit) ** 2);
  const textbook =
    method === 'gd' && learningRate !== 'auto' ? { learningRate, costNoise, isQuadratic } : null;

  /** The textbook steps along the gradient by θ. Cost and steepness stay scaled, so that units do not decide when to stop. */
  function* overTheta(theta: Float64Array): Work<Point> {
    const point = yield* objective(scaling.toScaled(theta));
    return { ...point, x: theta, gradient: scaling.rawGradient(point.gradient) };
  }
  const thetaAt = ({ x }: Point, step: number): Float64Array =>
    textbook ? x : step === 0 ? start : scaling.toRaw(x);

  const trajectory = new Trajectory(options, scaling.width);
  const { point, nIter, stopReason } = yield* descend(
    textbook ? overTheta : objective,
    textbook ? start : scaling.toScaled(start),
    {
      method: textbook ?? method,
      maxIter,
      tol,
      *observe(step, reached): Work {
        const cost = reached.cost * unit * unit;
        trajectory.add(cost, () => thetaAt(reached, step));
        yield progress(step, maxIter, cost);
      },
    },
  );
  return { theta: thetaAt(point, nIter), report: yield* trajectory.conclude(stopReason, textbook !== null) };
}
