import { classWeight, type ClassWeight } from '../core/class-weight.js';
import type { ClassificationData, FittedClassifier } from '../core/classifier.js';
import { counted } from '../core/describe.js';
import type { StateRules } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { option } from '../core/options.js';
import { boolean, integer, nonNegative, oneOf, positive } from '../core/rules.js';
import { MOST_STEPS } from '../optimize/descend.js';
import { InputError } from '../runtime/errors.js';
import { warning, withoutProgress, withoutWarnings, progress, type Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';
import { ascendDual } from './dual-ascent.js';
import { hyperplaneRules, LinearClassifier, type Hyperplanes } from './linear-classifier.js';
import { fitLogistic } from './logistic/fit.js';
import type { Hinge } from './solver/passes.js';
import type { Convergence } from './solver/trajectory.js';

export interface LinearSVCOptions {
  /** The cost of a unit of loss, against the penalty. Default: 1. */
  C: number;
  /** `'l1'` sets some coefficients to exactly 0, and needs the squared hinge. Default: `'l2'`. */
  penalty: 'l2' | 'l1';
  /** Default: `'squaredHinge'`. `'hinge'` is the loss of `SVC`, and takes more steps. */
  loss: 'squaredHinge' | 'hinge';
  /** Whether to fit an intercept, which is never penalised. Default: true. */
  fitIntercept: boolean;
  /** Default: null, so that every row counts alike. */
  classWeight: ClassWeight;
  /** The most steps; under `'hinge'`, for each of its stages. Default: 1,000. */
  maxIter: number;
  /** Stop once no entry of the gradient, on scaled data, is larger. Default: 1e-6. */
  tol: number;
}

type LinearSVCFit = Hyperplanes & Convergence;

/** The hinge's corner is rounded over each of these widths in turn, so margins end up right to about the last. */
const ROUGH_WIDTHS = [1, 0.1, 0.01];
const LAST_WIDTH = 0.001;
/** With at most so many rows for each column, the dual is tried first. */
const ROWS_PER_COL = 8;

/**
 * A linear support vector machine for many rows or sparse ones. It minimises ½ ‖w‖² + C Σ max(0, 1 − yᵢ (w·xᵢ + b))²
 * directly, with no kernel. Several classes are each told from the rest. The data need no scaling for it to converge.
 *
 * @example
 * new LinearSVC().fit([[1], [2], [8], [9]], ['short', 'short', 'long', 'long']).predict([[7]]); // ['long']
 */
export class LinearSVC<Known extends Label = Label> extends LinearClassifier<
  Known,
  LinearSVCOptions,
  LinearSVCFit
> {
  static override readonly type: string = 'LinearSVC';

  constructor(options: Partial<LinearSVCOptions> = {}) {
    super(options, {
      C: option(positive(), 1),
      penalty: option(oneOf('l2', 'l1'), 'l2'),
      loss: option(oneOf('squaredHinge', 'hinge'), 'squaredHinge'),
      fitIntercept: option(boolean(), true),
      classWeight: classWeight(),
      maxIter: option(integer(1, MOST_STEPS), 1000),
      tol: option(nonNegative(), 1e-6),
    });
    if (this.options.penalty === 'l1' && this.options.loss === 'hinge')
      throw new InputError(
        `${this.type}: penalty 'l1' cannot go with loss 'hinge'. Use loss: 'squaredHinge'.`,
      );
  }

  protected *train(data: ClassificationData): Work<LinearSVCFit> {
    const { options } = this;
    const isWide = options.penalty === 'l2' && data.X.rows <= ROWS_PER_COL * data.X.cols;
    const dual = isWide ? yield* withWorkspace((ws) => ascendDual(ws, data, options)) : null;
    const fit = dual?.converged ? dual : yield* descendPrimal(data, options, dual);
    if (!fit.converged && options.tol > 0) {
      yield warning(
        'not-converged',
        `${this.type} had not converged after ${counted(fit.nIter, 'step')}. Raise maxIter or tol, or lower C.`,
      );
    }
    return fit;
  }

  protected learnedRules(state: LinearSVCFit & FittedClassifier): StateRules<LinearSVCFit> {
    return { ...hyperplaneRules(state), converged: boolean(), nIter: integer(0) };
  }
}

/** The solvers of logistic regression, under a hinge. They go on from `fit`, if there is one. */
function* descendPrimal(
  data: ClassificationData,
  options: LinearSVCOptions,
  fit: LinearSVCFit | null,
): Work<LinearSVCFit> {
  const fixed = { multiClass: 'ovr', solver: 'auto', learningRate: 'auto', recordTheta: false } as const;
  function* stage(hinge: Hinge, tol: number): Work<LinearSVCFit> {
    const initial = fit && thetaOf(fit, options.fitIntercept);
    const work = withoutWarnings(fitLogistic(data, { ...options, ...fixed, initial, tol }, hinge));
    const { coef, intercept, converged, nIter } = yield* work;
    return { coef, intercept, converged, nIter: nIter + (fit?.nIter ?? 0) };
  }
  if (options.loss !== 'hinge') return yield* stage({ width: 0.5, mostPull: Infinity }, options.tol);
  for (const [k, width] of ROUGH_WIDTHS.entries()) {
    fit = yield* withoutProgress(stage({ width, mostPull: 1 }, Math.max(options.tol, 1e-4)));
    yield progress(k + 1, ROUGH_WIDTHS.length + 1);
  }
  return yield* withoutProgress(stage({ width: LAST_WIDTH, mostPull: 1 }, options.tol));
}

function thetaOf({ coef, intercept }: Hyperplanes, fitIntercept: boolean): number[] {
  return coef.toArray().flatMap((row, k) => (fitIntercept ? [intercept[k], ...row] : row));
}
