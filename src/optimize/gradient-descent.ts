// Batch gradient descent, for any smooth cost.
import type { Work } from '../runtime/work.js';

export interface Point {
  x: Float64Array;
  cost: number;
  gradient: Float64Array;
  /** The largest entry of the gradient, in the units that `tol` is meant in. */
  steepness: number;
}

export type Objective = (x: Float64Array) => Work<Point>;

export type StopReason = 'converged' | 'maxIter' | 'diverged';

export interface Descent {
  /** A number is the textbook's fixed α. With `'auto'`, each step picks its own. */
  learningRate: number | 'auto';
  maxIter: number;
  /** 0 runs exactly `maxIter` steps. */
  tol: number;
  /** A rise in the cost below this is rounding, not divergence. */
  costNoise: number;
  /** Sees the start, as step 0, and the point after each step. */
  observe(step: number, point: Point): Work;
}

export interface Minimum {
  point: Point;
  nIter: number;
  stopReason: StopReason;
}

/** A cost this many times the first has blown up. Until then the run goes on, so that its history shows the climb. */
const BLOW_UP = 1e6;
/** The share of the fall that the gradient promises which a step must deliver (Armijo's condition). */
const SUFFICIENT_FALL = 1e-4;
const MOST_HALVINGS = 60;

export function* gradientDescent(objective: Objective, start: Float64Array, descent: Descent): Work<Minimum> {
  const { learningRate, maxIter, tol, costNoise } = descent;
  let point = yield* objective(start);
  const ceiling = BLOW_UP * (point.cost + costNoise);
  let lowest = point.cost;
  let rate = 1;
  for (let nIter = 0; ; nIter++) {
    if (!Number.isFinite(point.cost)) return { point, nIter, stopReason: 'diverged' };
    yield* descent.observe(nIter, point);
    if (point.cost > ceiling) return { point, nIter, stopReason: 'diverged' };
    if (tol > 0 && point.steepness <= tol) return { point, nIter, stopReason: 'converged' };
    if (nIter === maxIter) {
      const isClimbing = learningRate !== 'auto' && point.cost > lowest * (1 + 1e-9) + costNoise;
      return { point, nIter, stopReason: isClimbing ? 'diverged' : 'maxIter' };
    }
    if (learningRate === 'auto') [point, rate] = yield* adaptiveStep(objective, point, rate);
    else point = yield* objective(stepFrom(point, learningRate));
    lowest = Math.min(lowest, point.cost);
  }
}

function stepFrom({ x, gradient }: Point, rate: number): Float64Array {
  return x.map((value, j) => value - rate * gradient[j]);
}

/**
 * Halves the rate until the cost falls. The next rate is the inverse of the curvature met on the way
 * (Barzilai and Borwein, 1988), which crosses a narrow valley in far fewer steps than any fixed rate.
 */
function* adaptiveStep(objective: Objective, from: Point, rate: number): Work<[Point, number]> {
  const slope = from.gradient.reduce((sum, entry) => sum + entry * entry, 0);
  const rounding = 4 * Number.EPSILON * Math.abs(from.cost);
  for (let halvings = 0; halvings < MOST_HALVINGS; halvings++, rate /= 2) {
    const to = yield* objective(stepFrom(from, rate));
    if (!(to.cost <= from.cost - SUFFICIENT_FALL * rate * slope + rounding)) continue;
    const bend = from.gradient.reduce((sum, entry, j) => sum + entry * (entry - to.gradient[j]), 0);
    return [to, bend > 0 ? (rate * slope) / bend : 1];
  }
  return [from, 1];
}
