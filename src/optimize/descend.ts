// The one loop under every smooth cost.
import type { Work } from '../runtime/work.js';
import { lineSearch } from './line-search.js';
import { namedMethod, type Method, type MethodName } from './methods.js';
import type { Objective, Point } from './objective.js';
import { addScaled } from './vectors.js';

/** `'stalled'`: no step lowers the cost, though the gradient is above `tol`. */
export type StopReason = 'converged' | 'maxIter' | 'stalled' | 'diverged';

/** The textbook's update, x ← x − learningRate ∇, with no line search to keep the cost from rising. */
export interface FixedRate {
  learningRate: number;
  /** A rise in the cost below this is rounding. */
  costNoise: number;
  /** A quadratic cost that rises once rises for ever; any other may recover. */
  isQuadratic: boolean;
}

export interface Descent {
  method: MethodName | Method | FixedRate;
  maxIter: number;
  /** 0 runs exactly `maxIter` steps. */
  tol: number;
  /** Sees the start, as step 0, and the point after each step. */
  observe(step: number, point: Point): Work;
}

export interface Minimum {
  /** The last point observed. */
  point: Point;
  nIter: number;
  stopReason: StopReason;
}

/** A cost this many times the first has blown up. Until then the run goes on, so that its history shows the climb. */
const BLOW_UP = 1e6;

/** The most steps that an option may ask for: their history then takes 80 MB. */
export const MOST_STEPS = 10_000_000;

export function defaultMaxIter(method: unknown): number {
  return method === 'gd' ? 10_000 : 1000;
}

export function* descend(objective: Objective, start: Float64Array, descent: Descent): Work<Minimum> {
  const { maxIter, tol } = descent;
  const method = typeof descent.method === 'string' ? namedMethod(descent.method) : descent.method;
  const fixed = 'learningRate' in method ? method : null;
  const first = yield* objective(start);
  if (!isUsable(first)) return { point: first, nIter: 0, stopReason: 'diverged' };

  let point = first;
  let previous: Point | null = null;
  let lowest = first.cost;
  for (let nIter = 0; ; nIter++) {
    yield* descent.observe(nIter, point);
    lowest = Math.min(lowest, point.cost);
    if (fixed && hasBlownUp(point, first.cost, fixed)) return { point, nIter, stopReason: 'diverged' };
    if (tol > 0 && point.steepness <= tol) return { point, nIter, stopReason: 'converged' };
    if (nIter === maxIter) {
      const isClimbing = fixed && hasRisen(point, fixed.isQuadratic ? lowest : first.cost, fixed);
      return { point, nIter, stopReason: isClimbing ? 'diverged' : 'maxIter' };
    }
    // Once stalled, a run without a tolerance waits out its steps where it is.
    if (previous === point) continue;

    const next: Point | null = yield* advance(objective, method, point, previous);
    if (next && !isUsable(next)) return { point, nIter, stopReason: 'diverged' };
    if (!next && tol > 0) return { point, nIter, stopReason: 'stalled' };
    previous = point;
    point = next ?? point;
  }
}

function isUsable({ cost, steepness }: Point): boolean {
  return Number.isFinite(cost) && Number.isFinite(steepness);
}

function hasBlownUp({ cost }: Point, first: number, { costNoise }: FixedRate): boolean {
  return cost - first > BLOW_UP * (Math.abs(first) + costNoise);
}

function hasRisen({ cost }: Point, reference: number, { costNoise }: FixedRate): boolean {
  return cost > reference + 1e-9 * Math.abs(reference) + costNoise;
}

/** A method whose memory leads nowhere gets one more try without it. */
function* advance(
  objective: Objective,
  method: Method | FixedRate,
  point: Point,
  previous: Point | null,
): Work<Point | null> {
  if ('learningRate' in method)
    return yield* objective(addScaled(point.x.slice(), -method.learningRate, point.gradient));
  const next = yield* lineSearch(objective, point, yield* method.heading(point, previous));
  return next ?? (previous && (yield* advance(objective, method, point, null)));
}
