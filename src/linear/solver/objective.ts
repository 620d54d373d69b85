import { pointAt, type Objective, type Point } from '../../optimize/objective.js';
import type { Work } from '../../runtime/work.js';
import type { Scaling } from './scaling.js';

/** A loss summed over the rows, and its gradient. */
export interface Summed {
  loss: number;
  gradient: Float64Array;
}

/** One pass over the standardised table, at parameters in that table's units. */
export type Pass = (parameters: Float64Array) => Work<Summed>;

export function inTableUnits({ width, tableSpreads }: Scaling, u: Float64Array): Float64Array {
  const parameters = u.slice();
  for (let row = 0; row < u.length; row += width) {
    for (let j = 1; j < width; j++) parameters[row + j] /= tableSpreads[j - 1];
  }
  return parameters;
}

/** The mean loss plus the L2 penalty, over scaled coordinates. */
export function scaledObjective(
  pass: Pass,
  scaling: Scaling,
  totalWeight: number,
  fitIntercept: boolean,
): Objective {
  const { width, tableSpreads, stiffness } = scaling;
  return function* (u): Work<Point> {
    const { loss, gradient } = yield* pass(inTableUnits(scaling, u));
    let penalty = 0;
    for (let row = 0; row < u.length; row += width) {
      gradient[row] = fitIntercept ? gradient[row] / totalWeight : 0;
      for (let j = 1; j < width; j++) {
        const pull = stiffness[j - 1] * u[row + j];
        penalty += pull * u[row + j];
        gradient[row + j] = gradient[row + j] / totalWeight / tableSpreads[j - 1] + pull;
      }
    }
    return pointAt(u, loss / totalWeight + penalty / 2, gradient);
  };
}
