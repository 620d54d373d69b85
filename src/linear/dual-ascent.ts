// LinearSVC through its dual. On wide tables few rows end up near the margin, and soon only those are visited.
import { Ascent, Climber } from '../../assembly/stochastic/ascent.js';
import { classTotals, rowWeights } from '../core/class-weight.js';
import type { ClassificationData } from '../core/classifier.js';
import { firstNonFinite } from '../core/floats.js';
import { outputsFor } from '../core/labels.js';
import { sumOf } from '../core/lists.js';
import { Matrix } from '../core/matrix.js';
import { Random } from '../core/random.js';
import { load } from '../core/transfer.js';
import { takeMeans, weightedRows } from '../kernel/space.js';
import { progress, type Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import type { Hyperplanes } from './linear-classifier.js';
import type { LinearSVCOptions } from './linear-svc.js';
import type { Convergence } from './solver/trajectory.js';

/** Passes after which the primal solver is the better bet. It finds the plain hinge much harder. */
const PATIENCE = { squaredHinge: 100, hinge: 1000 };
/** The error allowed in a margin, for each unit of `tol`. */
const MARGIN_PER_TOL = 100;
/** The intercept's squared size as a feature, as a share of a row's. */
const BIAS_SHARE = 0.01;

/** Gives up unconverged where it is slow, and gives nothing where its numbers overflow or one class has all weight. */
export function* ascendDual(
  ws: Workspace,
  data: ClassificationData,
  options: LinearSVCOptions,
): Work<(Hyperplanes & Convergence) | null> {
  const { X, classes, codes } = data;
  const { rows, cols, sparse } = X;
  const { C, fitIntercept, maxIter, tol } = options;
  const weights = rowWeights(options.classWeight, data);
  if (classTotals({ classes, codes, weights }).filter((total) => total > 0).length < 2) return null;
  const used = weightedRows(rows, weights);
  const costs = weights?.map((weight) => C * weight) ?? new Float64Array(rows).fill(C);
  const table = sparse ? ws.put(sparse.data) : ws.block(rows + 1, cols);
  if (!sparse) yield* load(ws, X, table.rowRange(0, rows));
  const centre = fitIntercept && !sparse ? yield* takeMeans(ws, table, used) : null;
  const random = new Random(0);
  const lengths = ws.floats(rows);
  const indptr = sparse ? ws.putInts(sparse.indptr) : 0;
  const ascent = ws.words(Ascent, {
    data: table.address,
    indices: sparse ? ws.putInts(sparse.indices) : 0,
    indptr,
    cols,
    codes: ws.putInts(codes),
    costs: ws.put(costs).address,
    isSquared: Number(options.loss !== 'hinge'),
    lengths,
    draws: ws.put(new Float64Array(2 * rows).map(() => random.uniform())).address,
  });

  const rowCost = (4 * table.rows * table.cols) / rows + 40;
  yield ws.each('squaredLengths', { count: rows, cost: rowCost }, table.address, indptr, cols, lengths);
  const meanOf = (values: Float64Array): number => used.reduce((sum, i) => sum + values[i], 0) / used.length;
  const bias = fitIntercept ? BIAS_SHARE * (meanOf(ws.read(lengths, rows)) + 0.5 / meanOf(costs)) : 0;

  const outputs = outputsFor(classes);
  const unknowns = ws.block(outputs, cols + rows);
  ws.kernels.clear(unknowns.address, outputs * (cols + rows));
  const climbers = Array.from({ length: outputs }, (_, c) => ({
    /** Every row is visited again once the active ones are this close to optimal. */
    goal: Infinity,
    record: ws.record(Climber, {
      positive: outputs === 1 ? 1 : c,
      w: unknowns.at(c),
      alpha: unknowns.at(c, cols),
      order: ws.putInts(used),
      active: used.length,
      bias,
      intercept: 0,
      imbalance: 0,
      worst: Infinity,
    }),
  }));
  const tolerance = MARGIN_PER_TOL * tol;
  const most = Math.min(maxIter, PATIENCE[options.loss]);
  let [climbing, passes] = [climbers, 0];
  while (climbing.length > 0 && passes < most) {
    const counts = climbing.map(({ record }) => ws.heap[record / 8 + Climber.active]);
    const count = sumOf(counts);
    const mark = ws.mark();
    const extent = { count: climbing.length, cost: (rowCost * count) / climbing.length };
    yield ws.each(
      'ascend',
      extent,
      ascent,
      ws.putInts(climbing.map(({ record }) => record)),
      random.below(rows),
    );
    ws.releaseTo(mark);
    // A sweep counts as its share of a pass over all rows for all classes.
    const before = Math.floor(passes);
    passes += Math.max(0.01, count / (used.length * outputs));
    climbing = climbing.filter((climber, k) => {
      const at = climber.record / 8;
      const worst = ws.heap[at + Climber.worst];
      if (counts[k] === used.length) {
        climber.goal = Math.max(tolerance, worst / 10);
        return !(Math.max(worst, bias * Math.abs(ws.heap[at + Climber.imbalance])) <= tolerance);
      }
      if (worst <= climber.goal) ws.heap[at + Climber.active] = used.length;
      return true;
    });
    if (Math.floor(passes) > before) yield progress(before + 1, maxIter);
  }

  const coef = new Matrix(outputs, cols);
  const intercept = Float64Array.from(climbers, ({ record }, c) => {
    const w = ws.read(unknowns.at(c), cols);
    coef.data.set(w, c * cols);
    return (
      ws.heap[record / 8 + Climber.intercept] - (centre?.reduce((sum, mean, j) => sum + mean * w[j], 0) ?? 0)
    );
  });
  if (firstNonFinite(coef.data) >= 0 || firstNonFinite(intercept) >= 0) return null;
  return { coef, intercept, converged: climbing.length === 0, nIter: Math.floor(passes) };
}
