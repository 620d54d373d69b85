// A smooth cost plus Σ λⱼ |xⱼ|, after Andrew and Gao's OWL-QN (2007). Within one orthant the sum is smooth,
// so a smooth method serves as long as no step crosses zero: a parameter that would, stops there.
import type { Work } from '../runtime/work.js';
import type { Heading } from './line-search.js';
import type { Method } from './methods.js';
import { pointAt, type Objective, type Point } from './objective.js';

interface PenalisedPoint extends Point {
  smoothGradient: Float64Array;
}

/** The penalised objective, whose gradient at a zero is its steepest one-sided slope, and the method to minimise it by. */
export function withL1(
  smooth: Objective,
  penalties: Float64Array,
  method: Method,
): { objective: Objective; method: Method } {
  function* objective(x: Float64Array): Work<PenalisedPoint> {
    const point = yield* smooth(x);
    const gradient = new Float64Array(x.length);
    let { cost } = point;
    for (let j = 0; j < x.length; j++) {
      const slope = point.gradient[j];
      cost += penalties[j] * Math.abs(x[j]);
      gradient[j] =
        x[j] === 0
          ? Math.sign(slope) * Math.max(0, Math.abs(slope) - penalties[j])
          : slope + Math.sign(x[j]) * penalties[j];
    }
    return { ...pointAt(x, cost, gradient), smoothGradient: point.gradient };
  }

  function* heading(point: Point, previous: Point | null): Work<Heading> {
    const { x, gradient } = point;
    const { direction, step } = yield* method.heading(
      point,
      previous && withoutKinks(previous as PenalisedPoint, point as PenalisedPoint),
    );
    // A parameter at zero may leave it only downhill.
    for (let j = 0; j < x.length; j++)
      if (penalties[j] > 0 && x[j] === 0 && direction[j] * gradient[j] >= 0) direction[j] = 0;
    const confine = (trial: Float64Array): void => {
      for (let j = 0; j < x.length; j++) if (penalties[j] > 0 && trial[j] * x[j] < 0) trial[j] = 0;
    };
    return { direction, step, flatness: Infinity, confine };
  }

  return { objective, method: { heading } };
}

/** `previous`, with a gradient that differs from `point`'s only by the smooth part, over the parameters that moved. */
function withoutKinks(previous: PenalisedPoint, point: PenalisedPoint): Point {
  const gradient = point.gradient.slice();
  for (let j = 0; j < gradient.length; j++) {
    if (point.x[j] !== previous.x[j]) gradient[j] -= point.smoothGradient[j] - previous.smoothGradient[j];
  }
  return { ...previous, gradient };
}
