// What the linear models' solvers share: their options, their start, and the record of where they went.
import { counted } from '../core/describe.js';
import type { StateRules } from '../core/estimator.js';
import { Matrix, matrixOf } from '../core/matrix.js';
import { option, type OptionSpec } from '../core/options.js';
import {
  boolean,
  either,
  finite,
  floats,
  integer,
  listOf,
  nonNegative,
  oneOf,
  orNull,
  positive,
} from '../core/rules.js';
import type { StopReason } from '../optimize/gradient-descent.js';
import { CapacityError, InputError, NumericalError } from '../runtime/errors.js';
import { warning, type Work } from '../runtime/work.js';

export interface DescentOptions {
  /** Whether to fit an intercept. Default: true. */
  fitIntercept: boolean;
  /**
   * For `'gd'`. A number gives the textbook update θ ← θ − α ∇J on the features as they are. The default,
   * `'auto'`, scales the features and picks each step itself.
   */
  learningRate: number | 'auto';
  /** The most steps of an iterative solver. Default: 10,000 for `'gd'`, otherwise 1,000. */
  maxIter: number;
  /** Stop once no entry of the gradient, on scaled data, is larger. 0 runs exactly `maxIter` steps. Default: 1e-6. */
  tol: number;
  /** The θ to start from, with the intercept first if there is one. Default: zeros. */
  initial: ArrayLike<number> | null;
  /** Whether to fill `thetaHistory`. Default: false. */
  recordTheta: boolean;
}

const MOST_STEPS = 10_000_000;
const MOST_RECORDED_VALUES = 2 ** 25;

export function descentOptions(): OptionSpec<DescentOptions> {
  return {
    fitIntercept: option(boolean(), true),
    learningRate: option(either(positive(), oneOf('auto')), 'auto'),
    maxIter: {
      rule: integer(1, MOST_STEPS),
      fallback: (earlier) => ('solver' in earlier && earlier.solver === 'gd' ? 10_000 : 1000),
    },
    tol: option(nonNegative(), 1e-6),
    initial: option(orNull(listOf(finite())), null),
    recordTheta: option(boolean(), false),
  };
}

/** θ at the start, always with the intercept first. */
export function startingTheta({ initial, fitIntercept }: DescentOptions, features: number): Float64Array {
  const theta = new Float64Array(features + 1);
  const wanted = features + Number(fitIntercept);
  if (initial && initial.length !== wanted) {
    const layout = `${fitIntercept ? 'the intercept, then ' : ''}one for each of the ${counted(features, 'column')} of X`;
    throw new InputError(`initial has ${counted(initial.length, 'value')}, but needs ${wanted}: ${layout}.`);
  }
  theta.set(initial ?? [], theta.length - wanted);
  return theta;
}

export interface SolverReport {
  converged: boolean;
  nIter: number;
  costHistory: Float64Array;
  thetaHistory: Matrix | null;
}

export function reportRules({ nIter }: SolverReport, parameters: number): StateRules<SolverReport> {
  const costs = floats(nIter + 1, (cost) => cost >= 0);
  return {
    converged: boolean(),
    nIter: integer(0, MOST_STEPS),
    // A model made from its parameters has no history.
    costHistory: nIter === 0 ? either(costs, floats(0)) : costs,
    thetaHistory: orNull(matrixOf(nIter + 1, parameters)),
  };
}

/** The error of a descent that diverged, with the costs on its way. */
export class Divergence extends NumericalError {
  constructor(
    learningRate: number | 'auto',
    readonly costHistory: Float64Array,
  ) {
    const cure =
      learningRate === 'auto'
        ? 'Start nearer the data with `initial`'
        : `Lower learningRate, scale the features, or use learningRate: 'auto'`;
    super(
      `Gradient descent diverged with learningRate ${learningRate}: the cost rose instead of falling. ${cure}.`,
    );
  }
}

export class Trajectory {
  readonly #costs: number[] = [];
  readonly #thetas: number[] = [];

  constructor(private readonly options: DescentOptions) {}

  /** Records the start, or a step. `theta` is called only if θ is being recorded. */
  add(cost: number, theta: () => Float64Array): void {
    this.#costs.push(cost);
    if (!this.options.recordTheta) return;
    for (const value of theta().subarray(Number(!this.options.fitIntercept))) this.#thetas.push(value);
    if (this.#thetas.length > MOST_RECORDED_VALUES) {
      throw new CapacityError(
        `thetaHistory is limited to ${MOST_RECORDED_VALUES} values. Lower maxIter, or turn recordTheta off.`,
      );
    }
  }

  report(converged: boolean): SolverReport {
    const points = this.#costs.length;
    const thetaHistory = this.options.recordTheta
      ? new Matrix(points, this.#thetas.length / points, this.#thetas)
      : null;
    return { converged, nIter: points - 1, costHistory: Float64Array.from(this.#costs), thetaHistory };
  }

  /** The report of an iterative solver, which throws if it diverged and warns if it ran out of steps. */
  *conclude(stopReason: StopReason): Work<SolverReport> {
    const { learningRate, maxIter, tol } = this.options;
    if (stopReason === 'diverged') throw new Divergence(learningRate, Float64Array.from(this.#costs));
    if (stopReason === 'maxIter' && tol > 0) {
      const cure =
        learningRate === 'auto'
          ? `Raise maxIter, or use solver: 'auto'`
          : `Raise maxIter or learningRate, or use learningRate: 'auto'`;
      yield warning(
        'not-converged',
        `Gradient descent had not converged after ${counted(maxIter, 'step')}. ${cure}.`,
      );
    }
    return this.report(stopReason === 'converged');
  }
}
