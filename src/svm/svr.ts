import type { Fitted, StateRules } from '../core/estimator.js';
import { toFiniteFloats } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import { option } from '../core/options.js';
import { Regressor, type RegressionData } from '../core/regressor.js';
import type { Rows } from '../core/rows.js';
import { nonNegative, positive } from '../core/rules.js';
import { expansionOf, expansionRules, linearCoef, machineOf, type Expansion } from '../kernel/expansion.js';
import { scoreTable } from '../kernel/scores.js';
import { loadSpace, weightedRows } from '../kernel/space.js';
import { tabulateIfWide } from '../kernel/table.js';
import type { Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';
import { interceptOf, newDual } from './dual.js';
import { solverOptions, type SolverOptions } from './options.js';
import { Solver } from './solver.js';

export interface SVROptions extends SolverOptions {
  /** Errors up to this size, in the units of y, cost nothing. Default: 0.1. */
  epsilon: number;
}

/**
 * Support vector regression: the flattest function, in the space of a kernel, that stays near the targets. It
 * minimises ½ ‖w‖² + C Σ max(0, |yᵢ − w·φ(xᵢ) − b| − ε). Scale the columns first; C and ε are in the units of y.
 *
 * @example
 * new SVR({ kernel: 'linear', C: 100 }).fit([[0], [1], [2]], [1, 3, 5]).predict([[1]]); // about [3]
 */
export class SVR extends Regressor<SVROptions, Expansion> {
  static override readonly type: string = 'SVR';

  constructor(options: Partial<SVROptions> = {}) {
    super(options, { ...solverOptions(positive()), epsilon: option(nonNegative(), 0.1) });
  }

  /** The training rows that are support vectors. */
  get support(): Int32Array {
    return this.state.support.slice();
  }

  /** Those rows themselves; none with a precomputed kernel. */
  get supportVectors(): Matrix {
    return Matrix.from(this.state.vectors);
  }

  /** The weight of each support vector. */
  get dualCoef(): Float64Array {
    return this.state.weights.slice();
  }

  get intercept(): number {
    return this.state.intercept[0];
  }

  /** With the linear kernel, the weight of each feature. */
  get coef(): Float64Array {
    return linearCoef(this.state).data;
  }

  get converged(): boolean {
    return this.state.converged;
  }

  /** The steps of SMO. */
  get nIter(): number {
    return this.state.nIter;
  }

  protected train(data: RegressionData): Work<Expansion> {
    return withWorkspace((ws) => fitTube(ws, data, this.options));
  }

  protected *estimate(X: Rows, state: Expansion): Work<Float64Array> {
    return (yield* scoreTable(X, state, this.options)).data;
  }

  protected stateRules(state: Expansion & Fitted): StateRules<Expansion> {
    return expansionRules(state, this.options, 1);
  }
}

function* fitTube(ws: Workspace, { X, y, weights }: RegressionData, options: SVROptions): Work<Expansion> {
  const used = weightedRows(X.rows, weights);
  const space = yield* loadSpace(ws, X, used, options, true);
  const targets = toFiniteFloats(y);
  // Targets are measured from their median, so that an offset costs no precision.
  const level = Float64Array.from(used, (row) => targets[row]).sort()[used.length >> 1];
  const dual = newDual(used, options.epsilon);
  let size = 0;
  used.forEach((row, i) => {
    dual.gradient[i] = targets[row] - level;
    dual.upper[i] = options.C * (weights ? weights[row] : 1);
    dual.lower[i] = -dual.upper[i];
    size += Math.abs(dual.gradient[i]) / used.length;
  });
  const solver = new Solver(ws, yield* tabulateIfWide(ws, space, used, options), options, 1, size);
  yield* solver.solve([dual]);
  const machine = machineOf(used, dual.beta, level + interceptOf(dual));
  return { ...expansionOf(ws, X, space, options, [machine], used), ...(yield* solver.conclude()) };
}
