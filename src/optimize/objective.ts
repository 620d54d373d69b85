import { largestOf } from '../core/lists.js';
import type { Work } from '../runtime/work.js';

export interface Point {
  x: Float64Array;
  cost: number;
  gradient: Float64Array;
  /** The largest entry of the gradient, in the units that `tol` is meant in. */
  steepness: number;
}

/** A cost and its gradient at x. The solver keeps the point, so each needs a gradient array of its own. */
export type Objective = (x: Float64Array) => Work<Point>;

export function pointAt(x: Float64Array, cost: number, gradient: Float64Array): Point {
  const steepness = largestOf(gradient);
  return { x, cost, gradient, steepness };
}
