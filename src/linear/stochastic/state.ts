// The fitted state of a model learned by stochastic gradient descent.
import type { StateRules } from '../../core/estimator.js';
import { matrixOf, type Matrix } from '../../core/matrix.js';
import { boolean, floats, integer, oneOf } from '../../core/rules.js';
import type { Hyperplanes } from '../linear-classifier.js';
import type { Convergence } from '../solver/trajectory.js';
import { penaltiesOf, type SGDOptions } from './options.js';

/** With the hyperplanes, all that `partialFit` needs to go on. The matrices have a row for each hyperplane. */
export interface Journey extends Convergence {
  /** The rows stepped on so far. */
  steps: number;
  /** How near each hyperplane is to blowing up. */
  growth: Float64Array;
  /** With an L1 penalty: the shrinkage that each weight has had, then what each was due. */
  shrinkage: Matrix | null;
  /** With `average`: the weights after the last step, then the intercept. */
  latest: Matrix | null;
}

export type Descended = Hyperplanes & Journey;

export function journeyRules(planes: number, features: number, options: SGDOptions): StateRules<Journey> {
  const vectors = matrixOf(planes, features + 1);
  return {
    converged: boolean(),
    nIter: integer(1),
    steps: integer(1),
    growth: floats(planes),
    shrinkage: penaltiesOf(options).l1 > 0 ? vectors : oneOf(null),
    latest: options.average ? vectors : oneOf(null),
  };
}
