// Least squares as a problem for the iterative solvers.
import { LossKind } from '../../../assembly/loss/linear.js';
import { toFiniteFloats } from '../../core/floats.js';
import type { RegressionData } from '../../core/regressor.js';
import { meanOver, rootMeanSquare } from '../../core/scores.js';
import type { Objective } from '../../optimize/objective.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { scaledObjective, type Summed } from '../solver/objective.js';
import { loadFeatures } from '../solver/passes.js';
import { Scaling, type ScoreScale } from '../solver/scaling.js';
import { sharesOf } from '../solver/standardize.js';
import { featureColumns, residuals, type Design } from './design.js';
import { quickTriangle, remainderOf } from './triangle.js';

export interface Quadratic {
  objective: Objective;
  scaling: Scaling;
}

function scoreScale(level: number, spread: number): ScoreScale {
  return { level, unit: spread || Math.abs(level) || 1 };
}

/**
 * The table to make `passes` passes over. The triangle has the same cost and gradient at every θ, and building
 * it costs about one pass for every eight columns. After that, a pass no longer depends on the number of rows.
 */
export function* tableFor(ws: Workspace, design: Design, passes: number): Work<Block> {
  const { table, features, norms } = design;
  if (passes * (1 - table.cols / table.rows) < 3 + table.cols / 8) return table;
  const r = yield* quickTriangle(ws, design);
  // From the normal equation, a close fit's cost is a difference of large numbers; the table gives it in full.
  if (Math.abs(ws.get(r, features, features)) < 0.01 * norms[features]) {
    ws.set(r, features, features, (yield* remainderOf(ws, design, r, features)).length);
  }
  return r;
}

/** `table` is the design's own, or its triangle. */
export function denseQuadratic(ws: Workspace, design: Design, table: Block): Quadratic {
  const { features, totalWeight, means, factors, norms } = design;
  const root = Math.sqrt(totalWeight);
  const score = scoreScale(means[features], norms[features] / root / factors[features]);
  const scaling = new Scaling(featureColumns(design), totalWeight, design.rootAlpha / root, score);
  const v = new Float64Array(features + 1);
  v[features] = -1 / (score.unit * factors[features]);

  // The columns are centred, so the intercept's part of the cost stands alone.
  function* pass(parameters: Float64Array): Work<Summed> {
    v.set(parameters.subarray(1));
    const fit = yield* residuals(ws, table, v);
    const gradient = fit.gradient.copyWithin(1, 0);
    gradient[0] = totalWeight * parameters[0];
    return { loss: (fit.squares + gradient[0] * parameters[0]) / 2, gradient };
  }
  return { objective: scaledObjective(pass, scaling, totalWeight, design.fitIntercept), scaling };
}

/** y, centred if there is an intercept, in units of its spread. */
export function standardTargets(
  { y, weights }: RegressionData,
  centre: boolean,
): { values: Float64Array; score: ScoreScale } {
  const values = toFiniteFloats(y);
  const origin = centre ? values[weights?.findIndex((weight) => weight > 0) ?? 0] : 0;
  const offset = centre ? meanOver(values.length, weights, (i) => values[i] - origin) : 0;
  const score = scoreScale(
    origin + offset,
    rootMeanSquare(values.length, weights, (i) => values[i] - origin - offset),
  );
  for (let i = 0; i < values.length; i++)
    values[i] = weights?.[i] === 0 ? 0 : (values[i] - origin - offset) / score.unit;
  return { values, score };
}

export function* sparseQuadratic(
  ws: Workspace,
  data: RegressionData,
  fitIntercept: boolean,
  alpha: number,
): Work<Quadratic> {
  const shares = sharesOf(data.weights, data.X.rows);
  const { values, score } = standardTargets(data, fitIntercept);
  const features = yield* loadFeatures(
    ws,
    data.X,
    { kind: LossKind.squared, outputs: 1, values, shares },
    fitIntercept,
  );
  const scaling = new Scaling(
    features,
    shares.total,
    Math.sqrt(alpha / shares.total) / Math.sqrt(shares.largest),
    score,
  );
  return { objective: scaledObjective(features.pass, scaling, shares.total, fitIntercept), scaling };
}
