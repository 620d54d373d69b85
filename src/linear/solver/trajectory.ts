// What the linear models' solvers share: their options, their start, and the record of where they went.
import { counted } from '../../core/describe.js';
import type { StateRules } from '../../core/estimator.js';
import { firstNonFinite } from '../../core/floats.js';
import { Matrix, matrixOf } from '../../core/matrix.js';
import { option, type OptionSpec } from '../../core/options.js';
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
} from '../../core/rules.js';
import { defaultMaxIter, MOST_STEPS, type StopReason } from '../../optimize/descend.js';
import { CapacityError, InputError, NumericalError, overflowError } from '../../runtime/errors.js';
import { warning, type Work } from '../../runtime/work.js';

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
  /** The θ to start from, with the intercept first if there is one; for several classes, one θ after another. Default: zeros. */
  initial: ArrayLike<number> | null;
  /** Whether to fill `thetaHistory`. Default: false. */
  recordTheta: boolean;
}

const MOST_RECORDED_VALUES = 2 ** 25;

export function descentOptions(): OptionSpec<DescentOptions> {
  return {
    fitIntercept: option(boolean(), true),
    learningRate: option(either(positive(), oneOf('auto')), 'auto'),
    maxIter: {
      rule: integer(1, MOST_STEPS),
      fallback: (earlier) => defaultMaxIter('solver' in earlier && earlier.solver),
    },
    tol: option(nonNegative(), 1e-6),
    initial: option(orNull(listOf(finite())), null),
    recordTheta: option(boolean(), false),
  };
}

/** θ at the start: a row for each output, always with the intercept first. */
export function startingTheta(
  { initial, fitIntercept }: DescentOptions,
  features: number,
  outputs = 1,
): Float64Array {
  const theta = new Float64Array(outputs * (features + 1));
  if (!initial) return theta;
  const width = features + Number(fitIntercept);
  if (initial.length !== outputs * width) {
    const layout = `${fitIntercept ? 'the intercept, then ' : ''}one for each of the ${counted(features, 'column')} of X`;
    const repeats = outputs > 1 ? `, for each of the ${outputs} classes` : '';
    throw new InputError(
      `initial has ${counted(initial.length, 'value')}, but needs ${outputs * width}: ${layout}${repeats}.`,
    );
  }
  for (let k = 0; k < initial.length; k++)
    theta[fitIntercept ? k : k + 1 + Math.floor(k / width)] = initial[k];
  return theta;
}

export function checkParameters(theta: Float64Array): void {
  if (firstNonFinite(theta) < 0) return;
  throw new NumericalError(
    'The coefficients are too large for 64-bit numbers. Bring the data to more ordinary scales.',
  );
}

export interface Convergence {
  converged: boolean;
  nIter: number;
}

export interface SolverReport extends Convergence {
  costHistory: Float64Array;
  thetaHistory: Matrix | null;
}

/** The report of a model that was given its parameters. */
export function noReport(): SolverReport {
  return { converged: true, nIter: 0, costHistory: new Float64Array(0), thetaHistory: null };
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
    learningRate: number,
    readonly costHistory: Float64Array,
  ) {
    const cure = `Lower learningRate, scale the features, or use learningRate: 'auto'`;
    super(
      `Gradient descent diverged with learningRate ${learningRate}: the cost rose instead of falling. ${cure}.`,
    );
  }
}

export class Trajectory {
  readonly #costs: number[] = [];
  readonly #thetas: number[] = [];

  /** `width` is the length of one output's θ, intercept included. */
  constructor(
    private readonly options: DescentOptions,
    private readonly width: number,
  ) {}

  /** Records the start, or a step. `theta` is called only if θ is being recorded. */
  add(cost: number, theta: () => Float64Array): void {
    this.#costs.push(cost);
    if (!this.options.recordTheta) return;
    theta().forEach((value, k) => {
      if (this.options.fitIntercept || k % this.width > 0) this.#thetas.push(value);
    });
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

  /** The report of an iterative solver, which throws if it diverged and warns if it did not converge. */
  *conclude(stopReason: StopReason, hasFixedRate: boolean): Work<SolverReport> {
    const { learningRate, maxIter, tol } = this.options;
    if (stopReason === 'diverged') {
      if (hasFixedRate && this.#costs.length > 0)
        throw new Divergence(learningRate as number, Float64Array.from(this.#costs));
      throw overflowError('The cost', 'Start nearer the data with `initial`.');
    }
    if (stopReason === 'stalled') {
      yield warning(
        'not-converged',
        `The solver stopped short of tol ${tol}: rounding hides any further fall in the cost. Raise tol.`,
      );
    } else if (stopReason === 'maxIter' && tol > 0) {
      const cure = hasFixedRate
        ? `Raise maxIter, try another learningRate, or use learningRate: 'auto'`
        : 'Raise maxIter, or try another solver';
      yield warning(
        'not-converged',
        `The solver had not converged after ${counted(maxIter, 'step')}. ${cure}.`,
      );
    }
    return this.report(stopReason === 'converged');
  }
}
