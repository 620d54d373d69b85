import { epochOptions, type EpochOptions } from '../core/epochs.js';
import { option, type OptionSpec } from '../core/options.js';
import {
  boolean,
  either,
  fromZeroTo,
  integer,
  listOf,
  nonNegative,
  oneOf,
  positive,
  rule,
} from '../core/rules.js';

export interface MLPOptions extends EpochOptions {
  /** The number of units in each hidden layer; a number is one layer. Default: [100]. */
  hiddenLayerSizes: ArrayLike<number> | number;
  /** Of the hidden units. Default: `'relu'`. */
  activation: 'relu' | 'tanh' | 'logistic' | 'identity';
  /** `'lbfgs'` uses all rows in every step, and suits small tables. Default: `'adam'`. */
  solver: 'adam' | 'sgd' | 'lbfgs';
  /** The strength of the L2 penalty on the weights. Default: 1e-4. */
  alpha: number;
  /** The rows in a step. Default: `'auto'`, which is 200. */
  batchSize: number | 'auto';
  /** How the rate of `'sgd'` changes. Default: `'constant'`. */
  learningRate: 'constant' | 'invscaling' | 'adaptive';
  /** Default: 0.001. */
  learningRateInit: number;
  /** `'invscaling'` divides the rate by the rows seen, to this power. Default: 0.5. */
  powerT: number;
  /** For `'sgd'`. Default: 0.9. */
  momentum: number;
  /** For `'sgd'`. Default: true. */
  nesterovsMomentum: boolean;
  /** How slowly Adam forgets past gradients. Default: 0.9. */
  beta1: number;
  /** How slowly Adam forgets their squares. Default: 0.999. */
  beta2: number;
  /** Keeps Adam from dividing by 0. Default: 1e-8. */
  epsilon: number;
}

export function mlpOptions(): OptionSpec<MLPOptions> {
  const upToOne = fromZeroTo(1);
  const belowOne = rule<number>(
    'a number, 0 or more and below 1',
    (value) => upToOne.accepts(value) && value < 1,
  );
  return {
    hiddenLayerSizes: option(either(listOf(integer(1)), integer(1)), [100]),
    activation: option(oneOf('relu', 'tanh', 'logistic', 'identity'), 'relu'),
    solver: option(oneOf('adam', 'sgd', 'lbfgs'), 'adam'),
    alpha: option(nonNegative(), 1e-4),
    batchSize: option(either(integer(1), oneOf('auto')), 'auto'),
    learningRate: option(oneOf('constant', 'invscaling', 'adaptive'), 'constant'),
    learningRateInit: option(positive(), 1e-3),
    powerT: option(nonNegative(), 0.5),
    momentum: option(upToOne, 0.9),
    nesterovsMomentum: option(boolean(), true),
    beta1: option(belowOne, 0.9),
    beta2: option(belowOne, 0.999),
    epsilon: option(positive(), 1e-8),
    ...epochOptions({ maxIter: 200, tol: 1e-4, nIterNoChange: 10 }),
  };
}
