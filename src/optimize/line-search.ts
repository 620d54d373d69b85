// The search for a step that meets the strong Wolfe conditions: bracket, then narrow by cubic interpolation
// (Nocedal and Wright, algorithms 3.5 and 3.6).
import type { Work } from '../runtime/work.js';
import type { Objective, Point } from './objective.js';
import { addScaled, dot } from './vectors.js';

/** Where to look next. */
export interface Heading {
  direction: Float64Array;
  /** The multiple of `direction` to try first. */
  step: number;
  /** The share of the slope that may remain at the step taken. Infinity takes the first that lowers the cost. */
  flatness: number;
  /** Moves a trial point, in place, back to where it is allowed. */
  confine?: (x: Float64Array) => void;
}

interface Trial {
  step: number;
  slope: number;
  point: Point;
}

/** The share of the fall that the slope promises which a step must deliver. */
const SUFFICIENT_FALL = 1e-4;
/** Costs closer than this share may differ only by the rounding of a long sum. */
const ROUNDING = 1e-12;
const MOST_TRIALS = 60;

/** The point reached; null when no step lowers the cost. */
export function* lineSearch(
  objective: Objective,
  from: Point,
  { direction, step, flatness, confine }: Heading,
): Work<Point | null> {
  const start: Trial = { step: 0, slope: dot(from.gradient, direction), point: from };
  if (!(start.slope < 0)) return null;
  let best = start;
  let beyond: Trial | undefined;
  for (let trials = 0; trials < MOST_TRIALS; trials++) {
    const x = addScaled(from.x.slice(), step, direction);
    confine?.(x);
    const point = yield* objective(x);
    const trial = { step, slope: dot(point.gradient, direction), point };
    if (!hasFallen(start, best, trial)) {
      beyond = trial;
    } else if (Math.abs(trial.slope) <= -flatness * start.slope) {
      return point;
    } else {
      if (trial.slope * (beyond ? beyond.step - best.step : 1) >= 0) beyond = best;
      best = trial;
    }
    step = beyond ? between(best, beyond) : further(start, best);
    if (step === best.step) break;
  }
  return best.point.cost < from.cost ? best.point : null;
}

function hasFallen(start: Trial, best: Trial, { step, slope, point }: Trial): boolean {
  if (!Number.isFinite(point.cost + slope)) return false;
  // Near a minimum the cost stops changing long before the gradient does, and the slopes decide (Hager and Zhang, 2005).
  if (Math.abs(point.cost - start.point.cost) <= ROUNDING * Math.abs(point.cost))
    return slope < -start.slope && slope !== start.slope;
  return (
    point.cost <= start.point.cost + SUFFICIENT_FALL * step * start.slope && point.cost <= best.point.cost
  );
}

/** The minimum of the cubic through two trials, kept well inside them. */
function between(best: Trial, beyond: Trial): number {
  const width = beyond.step - best.step;
  const mean = best.slope + beyond.slope - (3 * (beyond.point.cost - best.point.cost)) / width;
  const root = Math.sign(width) * Math.sqrt(mean * mean - best.slope * beyond.slope);
  const share = 1 - (beyond.slope + root - mean) / (beyond.slope - best.slope + 2 * root);
  return best.step + width * (Number.isFinite(share) ? Math.min(0.9, Math.max(0.02, share)) : 0.25);
}

/** Where the slope would reach zero if it went on rising as it has. */
function further(start: Trial, best: Trial): number {
  const stretch = best.slope > start.slope ? start.slope / (start.slope - best.slope) : Infinity;
  return best.step * Math.min(10, Math.max(1.1, stretch));
}
