import { checkOptions } from '../core/options.js';
import { positive } from '../core/rules.js';
import { evaluate, notFinite, readStart, type CostFunction } from './cost-function.js';
import type { Point } from './objective.js';
import { dot, minus } from './vectors.js';

export interface GradientCheck {
  /** ‖analytic − numerical‖ / (‖analytic‖ + ‖numerical‖). Away from a minimum, a right gradient gives less than about 1e-7. */
  relativeError: number;
  /** The gradient that the function gave. */
  analytic: Float64Array;
  /** The gradient by central differences of its cost. */
  numerical: Float64Array;
}

/**
 * Compares a function's gradient at `x` with finite differences. Each entry is moved by `epsilon` (default 1e-5),
 * times its own size where that is above 1.
 */
export function checkGradient(
  costFunction: CostFunction,
  x: ArrayLike<number>,
  options: { epsilon?: number } = {},
): GradientCheck {
  const at = readStart('checkGradient', costFunction, x);
  const { epsilon = 1e-5 } = checkOptions<{ epsilon: number }>('checkGradient', options, {
    epsilon: { rule: positive() },
  });
  const finitePoint = (place: Float64Array): Point => {
    const point = evaluate(costFunction, place);
    if (Number.isFinite(point.cost + point.steepness)) return point;
    throw notFinite(point);
  };
  const analytic = finitePoint(at).gradient;
  const numerical = at.map((value, j) => {
    const reach = epsilon * Math.max(1, Math.abs(value));
    const [below, above] = [value - reach, value + reach];
    return (finitePoint(at.with(j, above)).cost - finitePoint(at.with(j, below)).cost) / (above - below);
  });
  const length = (v: Float64Array): number => Math.sqrt(dot(v, v));
  return {
    relativeError: length(minus(analytic, numerical)) / (length(analytic) + length(numerical) || 1),
    analytic,
    numerical,
  };
}
