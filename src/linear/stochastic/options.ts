import { epochOptions, type EpochOptions } from '../../core/epochs.js';
import { option, type OptionSpec } from '../../core/options.js';
import { boolean, either, fromZeroTo, integer, nonNegative, oneOf, positive } from '../../core/rules.js';
import { InputError } from '../../runtime/errors.js';

export const REGRESSION_LOSSES = [
  'squaredError',
  'huber',
  'epsilonInsensitive',
  'squaredEpsilonInsensitive',
] as const;
export const MARGIN_LOSSES = ['hinge', 'logLoss', 'modifiedHuber', 'squaredHinge', 'perceptron'] as const;

export type RegressionLoss = (typeof REGRESSION_LOSSES)[number];
export type AnyLoss = RegressionLoss | (typeof MARGIN_LOSSES)[number];

export interface StepOptions extends EpochOptions {
  /** Default: `'l2'`, and null for `Perceptron`. */
  penalty: 'l2' | 'l1' | 'elasticnet' | null;
  /** The strength of the penalty. Default: 1e-4. */
  alpha: number;
  /** The share of `'elasticnet'` that is L1. Default: 0.15. */
  l1Ratio: number;
  /** Default: true. */
  fitIntercept: boolean;
  /** The first learning rate. Default: 0.01, and 1 for `Perceptron`. */
  eta0: number;
}

export interface SGDOptions<Loss extends AnyLoss = AnyLoss> extends StepOptions {
  /** Default: `'hinge'` to classify, `'squaredError'` to regress. */
  loss: Loss;
  /** Where `'huber'` turns linear, and the error that the insensitive losses ignore. Default: 0.1. */
  epsilon: number;
  /**
   * The rate at step t: `'optimal'` is 1 / (alpha (t + t₀)), `'invscaling'` is eta0 / t^powerT, and `'adaptive'`
   * divides eta0 by 5 on each plateau. `'pa1'` and `'pa2'` take passive-aggressive steps, with eta0 as their C.
   * Default: `'optimal'` to classify, `'invscaling'` to regress.
   */
  learningRate: 'constant' | 'optimal' | 'invscaling' | 'adaptive' | 'pa1' | 'pa2';
  /** Default: 0.5 to classify, 0.25 to regress. */
  powerT: number;
  /** Whether the model is the average of the weights over all steps; a number starts it at that step. Default: false. */
  average: boolean | number;
}

export function stepOptions(defaults: Pick<StepOptions, 'penalty' | 'eta0'>): OptionSpec<StepOptions> {
  return {
    penalty: option(oneOf('l2', 'l1', 'elasticnet', null), defaults.penalty),
    alpha: option(nonNegative(), 1e-4),
    l1Ratio: option(fromZeroTo(1), 0.15),
    fitIntercept: option(boolean(), true),
    eta0: option(positive(), defaults.eta0),
    ...epochOptions({ maxIter: 1000, tol: 1e-3, nIterNoChange: 5 }),
  };
}

/** The first of `losses` is the default. */
export function sgdOptions<Loss extends AnyLoss>(
  losses: readonly Loss[],
  defaults: Pick<SGDOptions, 'learningRate' | 'powerT'>,
): OptionSpec<SGDOptions<Loss>> {
  return {
    loss: option(oneOf(...losses), losses[0]),
    epsilon: option(nonNegative(), 0.1),
    learningRate: option(
      oneOf('constant', 'optimal', 'invscaling', 'adaptive', 'pa1', 'pa2'),
      defaults.learningRate,
    ),
    powerT: option(nonNegative(), defaults.powerT),
    average: option(either(boolean(), integer(0)), false),
    ...stepOptions({ penalty: 'l2', eta0: 0.01 }),
  };
}

/** Refuses a schedule that the other options rule out. */
export function checkSchedule(
  owner: string,
  { learningRate, alpha, loss }: SGDOptions,
  passiveLoss: AnyLoss,
): void {
  if (learningRate === 'optimal' && alpha === 0)
    throw new InputError(
      `${owner}: learningRate 'optimal' divides by alpha, which is 0. Raise alpha, or choose another learningRate.`,
    );
  if (learningRate.startsWith('pa') && loss !== passiveLoss)
    throw new InputError(`${owner}: learningRate '${learningRate}' needs loss: '${passiveLoss}'.`);
}

/** The strengths of the two penalties, l1 ‖w‖₁ + (l2 / 2) ‖w‖². */
export function penaltiesOf({ penalty, alpha, l1Ratio }: StepOptions): { l1: number; l2: number } {
  if (penalty === null) return { l1: 0, l2: 0 };
  const share = { l1: 1, l2: 0, elasticnet: l1Ratio }[penalty];
  return { l1: alpha * share, l2: alpha * (1 - share) };
}

/** The rate after t steps is rate (1 + t / horizon)^−power. */
export function scheduleOf({ learningRate, alpha, eta0, powerT }: SGDOptions): {
  rate: number;
  horizon: number;
  power: number;
} {
  // Bottou's start: the first step is as long as a typical weight, alpha^−¼.
  if (learningRate === 'optimal') return { rate: alpha ** -0.25, horizon: alpha ** -0.75, power: 1 };
  return { rate: eta0, horizon: 1, power: learningRate === 'invscaling' ? powerT : 0 };
}
