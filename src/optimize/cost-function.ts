// A user's cost function, checked at every call.
import { describe } from '../core/describe.js';
import { firstNonFinite, toFiniteFloats } from '../core/floats.js';
import { readColumn } from '../core/rows.js';
import { InputError, NumericalError } from '../runtime/errors.js';
import { pointAt, type Point } from './objective.js';

/** Returns the cost at `x`, and writes its gradient into `gradient`, which starts as zeros. */
export type CostFunction = (x: Float64Array, gradient: Float64Array) => number;

export function evaluate(costFunction: CostFunction, x: Float64Array): Point {
  const gradient = new Float64Array(x.length);
  const cost: unknown = costFunction(x.slice(), gradient);
  if (typeof cost === 'number') return pointAt(x, cost, gradient);
  throw new InputError(
    `The cost function returned ${describe(cost)}. It must return the cost as a number, and fill in its second argument with the gradient.`,
  );
}

/** A gradient of zeros ends a search at once. Refuses one that is still zeros nearby, though the cost has changed. */
export function refuseUnwrittenGradient(costFunction: CostFunction, { x, cost, steepness }: Point): void {
  if (steepness !== 0) return;
  // Unequal moves, since a cost may depend only on the differences between entries.
  const nearby = evaluate(
    costFunction,
    x.map((value, j) => value + (1e-4 * Math.max(1, Math.abs(value))) / Math.sqrt(j + 1)),
  );
  if (
    nearby.steepness === 0 &&
    Number.isFinite(nearby.cost) &&
    Math.abs(nearby.cost - cost) > 1e-12 * Math.abs(cost)
  )
    throw new InputError(
      'The cost function left its gradient as zeros, though the cost is not flat. Write each entry into its second argument: gradient[j] = …',
    );
}

export function notFinite({ x, cost, gradient }: Point): NumericalError {
  const entry = firstNonFinite(gradient);
  const fault = Number.isFinite(cost) ? `set gradient[${entry}] to ${gradient[entry]}` : `returned ${cost}`;
  const place = `[${x.subarray(0, 8).join(', ')}${x.length > 8 ? ', …' : ''}]`;
  return new NumericalError(
    `The cost function ${fault} at x = ${place}. Look for a division by 0, or a log or root of a negative number.`,
  );
}

export function readStart(call: string, costFunction: unknown, x: unknown): Float64Array {
  if (typeof costFunction === 'function') return toFiniteFloats(readColumn('x', x));
  throw new InputError(
    `${call} takes a function (x, gradient) => cost first, and got ${describe(costFunction)}.`,
  );
}
