// The normal equation of a wide design, over its rows: θ = Xᵀ (X Xᵀ + alpha I)⁻¹ y.
import { duplicate } from '../../core/transfer.js';
import { scaleRows } from '../../linalg/blocks/arrange.js';
import { factorCholesky } from '../../linalg/blocks/cholesky.js';
import { gram, product } from '../../linalg/blocks/multiply.js';
import { leastSingularValue, solveGram } from '../../linalg/blocks/triangular.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Design } from './design.js';
import { LEAST_SAFE_SINGULAR_VALUE, LOST_PIVOT } from './triangle.js';

/** The parameters in the design's units; null unless the rows are independent and well conditioned. */
export function* solveDual(ws: Workspace, design: Design): Work<{ z: Float64Array; rank: number } | null> {
  const { table, features, factors, norms } = design;
  const mark = ws.mark();
  // The norm of θ is meant in the original units, so the columns return to them, up to one common factor.
  const common = factors.reduce(
    (least, factor, j) => (j < features && norms[j] > 0 ? Math.min(least, factor) : least),
    Infinity,
  );
  const units = factors.subarray(0, features).map((factor, j) => (norms[j] > 0 ? common / factor : 0));
  const x = yield* duplicate(ws, table.colRange(0, features));
  yield* scaleRows(ws, x.t, units);
  const kernel = yield* gram(ws, x.t);
  const r = yield* duplicate(ws, kernel);
  yield* factorCholesky(ws, r, LOST_PIVOT);

  // Centring ties the rows together once.
  const rank = design.weightedRows - Number(design.fitIntercept);
  const alpha = (design.rootAlpha * common) ** 2;
  let z: Float64Array | null = null;
  if (rank > 0 && Number.isFinite(alpha) && (yield* isSound(ws, design, kernel, r, { rank, units }))) {
    if (alpha > 0) {
      for (let i = 0; i < kernel.rows; i++) ws.set(kernel, i, i, ws.get(kernel, i, i) + alpha);
      yield* factorCholesky(ws, kernel, LOST_PIVOT);
    }
    const theta = yield* solveAndRefine(
      ws,
      x,
      alpha > 0 ? kernel : r,
      ws.column(table.colRange(features)),
      alpha,
    );
    z = theta.map((value, j) => value * units[j]);
  }
  ws.releaseTo(mark);
  return z && { z, rank };
}

function* isSound(
  ws: Workspace,
  { floors }: Design,
  kernel: Block,
  r: Block,
  { rank, units }: { rank: number; units: Float64Array },
): Work<boolean> {
  if (ws.column(r.diagonal()).filter((pivot) => pivot > 0).length !== rank) return false;
  const lengths = ws.column(kernel.diagonal()).map(Math.sqrt);
  const noise = Math.sqrt(units.reduce((sum, unit, j) => sum + (unit * floors[j]) ** 2, 0));
  return (
    (yield* leastSingularValue(ws, r, lengths)) >= LEAST_SAFE_SINGULAR_VALUE &&
    (yield* leastSingularValue(
      ws,
      r,
      lengths.map(() => noise),
    )) > 8
  );
}

function* solveAndRefine(
  ws: Workspace,
  x: Block,
  r: Block,
  y: Float64Array,
  alpha: number,
): Work<Float64Array> {
  const multipliers = ws.put(y);
  yield* solveGram(ws, r, multipliers);
  const first = ws.column(multipliers);
  const fitted = ws.column(yield* product(ws, x, yield* product(ws, x.t, multipliers)));
  const correction = ws.put(y.map((value, i) => value - fitted[i] - alpha * first[i]));
  yield* solveGram(ws, r, correction);
  ws.kernels.axpy(1, correction.address, multipliers.address, y.length);
  return ws.column(yield* product(ws, x.t, multipliers));
}
