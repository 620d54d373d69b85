// One fit of logistic regression, or of the same model under a hinge loss, from the data to the fitted state.
import { LossKind } from '../../../assembly/loss/linear.js';
import { classTotals, rowWeights, type ClassWeight } from '../../core/class-weight.js';
import type { ClassificationData } from '../../core/classifier.js';
import { outputsFor } from '../../core/labels.js';
import { Matrix } from '../../core/matrix.js';
import {
  limitedBfgs,
  MOST_DENSE_PARAMETERS,
  type Method,
  type MethodName,
  type Preconditioner,
} from '../../optimize/methods.js';
import { withL1 } from '../../optimize/orthant-wise.js';
import { InputError } from '../../runtime/errors.js';
import { withoutProgress, withoutWarnings, type Work } from '../../runtime/work.js';
import { withWorkspace, type Workspace } from '../../runtime/workspace.js';
import type { Hyperplanes } from '../linear-classifier.js';
import type { Link } from '../links.js';
import { iterate } from '../solver/iterate.js';
import { scaledObjective } from '../solver/objective.js';
import { loadFeatures, type Hinge, type Targets } from '../solver/passes.js';
import { Scaling } from '../solver/scaling.js';
import { sharesOf } from '../solver/standardize.js';
import {
  checkParameters,
  startingTheta,
  type DescentOptions,
  type SolverReport,
} from '../solver/trajectory.js';
import type { DenseProblem } from './curvature.js';
import { newton } from './newton.js';
import { byClassHessians, byDiagonal, hessiansFit, stepsPerHessian } from './preconditioners.js';
import { drawnIn } from './strays.js';

export interface LogisticRegressionOptions extends DescentOptions {
  /** The inverse of the penalty's strength: λ = 1 / C. Default: 1. */
  C: number;
  /** `'l1'` sets some coefficients to exactly 0, and needs `solver: 'auto'`. Default: `'l2'`. */
  penalty: 'l2' | 'l1' | null;
  /** For three or more classes: one softmax over all (the default), or each class against the rest. */
  multiClass: Link;
  /** Default: null, so that every row counts alike. */
  classWeight: ClassWeight;
  /** The default, `'auto'`, is L-BFGS, helped by the Hessian where a fit does not end in a few steps. */
  solver: 'auto' | 'newton' | MethodName;
  /** Stop once no entry of the gradient, on scaled data, is larger. 0 runs exactly `maxIter` steps. Default: 1e-8. */
  tol: number;
}

export type LogisticFit = Hyperplanes & SolverReport;

/** @internal */
export function* fitLogistic(
  data: ClassificationData,
  options: LogisticRegressionOptions,
  hinge?: Hinge,
): Work<LogisticFit> {
  // Under a hinge, `initial` is not the user's but an earlier stage's.
  const choosesStart = hinge ? true : !options.initial && typeof options.learningRate !== 'number';
  const { theta, report } = yield* solve(data, options, hinge, choosesStart);
  checkParameters(theta);
  return { ...hyperplanesOf(theta, outputsFor(data.classes)), ...report };
}

function solve(
  data: ClassificationData,
  options: LogisticRegressionOptions,
  hinge: Hinge | undefined,
  choosesStart: boolean,
): ReturnType<typeof iterate> {
  return withWorkspace(function* (ws) {
    const { X } = data;
    const { C, penalty, solver, fitIntercept } = options;
    if (solver === 'newton' && X.sparse)
      throw new InputError(
        `solver 'newton' needs a dense X, and got a CsrMatrix. Use solver: 'auto', or pass X.toDense().`,
      );
    const targets = targetsOf(data, options, hinge);
    const { total, largest } = targets.shares;
    ws.expect(
      targets.outputs * (X.rows + 2 * X.cols) + (X.sparse ? 3 * X.sparse.data.length : X.rows * X.cols),
    );
    let start = startingTheta(options, X.cols, targets.outputs);
    const features = yield* loadFeatures(ws, X, targets, fitIntercept);

    const strength = 1 / (C * total * largest);
    const scaling = new Scaling(features, total, penalty === 'l2' ? Math.sqrt(strength) : 0);
    const objective = scaledObjective(features.pass, scaling, total, fitIntercept);
    const dense = features.table && { table: features.table, targets, scaling };
    const diagonal = byDiagonal(scaling, targets);
    const solving =
      penalty === 'l1'
        ? withL1(
            objective,
            l1Penalties(scaling, strength, start.length),
            methodForL1(ws, limitedBfgs(diagonal), dense),
          )
        : { objective, method: smoothMethod(ws, solver, diagonal, dense) };
    const tamed = choosesStart && drawnIn(X, features);
    if (tamed) {
      // Even drawn in, such a row widens its column, and so loosens the tolerance for it.
      const strict = { ...options, tol: options.tol / 1000 };
      const { theta } = yield* withoutProgress(
        withoutWarnings(solve({ ...data, X: tamed }, strict, hinge, false)),
      );
      const { cost } = yield* solving.objective(scaling.toScaled(theta));
      if (cost < (yield* solving.objective(start)).cost) start = theta;
    }
    return yield* iterate({ ...solving, scaling, isQuadratic: false, start }, options);
  });
}

function targetsOf(
  data: ClassificationData,
  { classWeight, multiClass }: LogisticRegressionOptions,
  hinge: Hinge | undefined,
): Targets {
  const weights = rowWeights(classWeight, data);
  if (weights && classTotals({ ...data, weights }).filter((total) => total > 0).length < 2) {
    throw new InputError(
      `Only one class has any weight. ${hinge ? 'LinearSVC' : 'LogisticRegression'} needs weighted rows from at least two.`,
    );
  }
  const outputs = outputsFor(data.classes);
  const several = multiClass === 'ovr' ? LossKind.oneVersusRest : LossKind.softmax;
  return {
    kind: hinge ? LossKind.hinge : outputs === 1 ? LossKind.binary : several,
    hinge,
    outputs,
    values: data.codes,
    shares: sharesOf(weights, data.X.rows),
  };
}

function l1Penalties({ width, spreads }: Scaling, strength: number, length: number): Float64Array {
  return new Float64Array(length).map((_, k) =>
    k % width > 0 ? Math.min(Number.MAX_VALUE, strength / spreads[(k % width) - 1]) : 0,
  );
}

/** Newton steps that finish an L1 fit which L-BFGS has begun, and the most steps that L-BFGS gets before them. */
const USUAL_NEWTON_STEPS = 4;
const MOST_PATIENCE = 500;

/** L-BFGS gets as long as Newton's method would take: that is never much worse than the better of the two. */
function methodForL1(ws: Workspace, quasiNewton: Method, dense: DenseProblem | null): Method {
  const parameters = dense ? dense.targets.outputs * dense.scaling.width : Infinity;
  if (!dense || parameters > MOST_DENSE_PARAMETERS / 2) return quasiNewton;
  const exact = newton(ws, dense, { hasKinks: true });
  const passesPerStep = 3 + (parameters / 8) * (1 + parameters / dense.table.rows);
  return inTurn(quasiNewton, Math.min(USUAL_NEWTON_STEPS * passesPerStep, MOST_PATIENCE), exact);
}

/** Operations in a Hessian that cost as much as the bookkeeping of one step. */
const STEP_OVERHEAD = 1e5;

/**
 * A hinge's curvature jumps as rows cross the margin, which misleads the memory of L-BFGS. Fits that it does not
 * end soon, and those too small to gain from it, take Newton steps, class by class.
 */
function methodForHinge(ws: Workspace, diagonal: Preconditioner, dense: DenseProblem): Method {
  const solve = byClassHessians(ws, dense, diagonal, 1);
  const patience = Math.min(
    3 * stepsPerHessian(dense),
    Math.floor((dense.table.rows * dense.scaling.width ** 2) / STEP_OVERHEAD),
  );
  return inTurn(limitedBfgs(byClassHessians(ws, dense, diagonal)), patience, {
    heading: (point) => limitedBfgs(solve).heading(point, null),
  });
}

function inTurn(first: Method, patience: number, then: Method): Method {
  return { heading: (point, previous) => (patience-- > 0 ? first : then).heading(point, previous) };
}

function smoothMethod(
  ws: Workspace,
  solver: LogisticRegressionOptions['solver'],
  diagonal: Preconditioner,
  dense: DenseProblem | null,
): Method | MethodName {
  if (solver === 'gd' || solver === 'cg' || solver === 'bfgs') return solver;
  if (solver === 'lbfgs' || !dense) return limitedBfgs(diagonal);
  if (dense.targets.hinge && hessiansFit(dense)) return methodForHinge(ws, diagonal, dense);
  return solver === 'newton'
    ? newton(ws, dense, { hasKinks: false })
    : limitedBfgs(byClassHessians(ws, dense, diagonal));
}

function hyperplanesOf(theta: Float64Array, outputs: number): Hyperplanes {
  const width = theta.length / outputs;
  const coef = new Matrix(
    outputs,
    width - 1,
    theta.filter((_, k) => k % width > 0),
  );
  return { coef, intercept: theta.filter((_, k) => k % width === 0) };
}
