// The direct solvers. They differ in how they factor the design, and all give the solution of least norm.
import { duplicate } from '../../core/transfer.js';
import { rowMagnitudes, scaleRows, unitFactor } from '../../linalg/blocks/arrange.js';
import { product } from '../../linalg/blocks/multiply.js';
import { triangleOf } from '../../linalg/blocks/qr.js';
import { squareSingularSystem } from '../../linalg/blocks/spectral.js';
import { leastSingularValue, solveGram, solveUpper } from '../../linalg/blocks/triangular.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { findBasis, type Basis } from './basis.js';
import { residuals, type Design } from './design.js';
import { solveDual } from './dual.js';
import { dependentParameters } from './least-norm.js';
import { penalize, type TriangularSystem } from './penalize.js';
import { quickTriangle } from './triangle.js';

export type DirectSolver = 'auto' | 'normal' | 'qr' | 'svd';

export interface DirectSolution {
  /** (z, −1), in the design's units. */
  v: Float64Array;
  rank: number;
  /** ‖table v‖² */
  squares: number;
}

export function* solveDirectly(ws: Workspace, design: Design, solver: DirectSolver): Work<DirectSolution> {
  const { table, features } = design;
  const byNormalEquation = solver === 'auto' || solver === 'normal';
  const v = new Float64Array(features + 1);
  v[features] = -1;

  let reduced = table;
  if (table.rows > features) {
    reduced = yield* byNormalEquation ? quickTriangle(ws, design) : triangleOf(ws, table);
  } else if (byNormalEquation) {
    const dual = yield* solveDual(ws, design);
    v.set(dual?.z ?? []);
    if (dual) return { v, rank: dual.rank, squares: (yield* residuals(ws, table, v)).squares };
  }

  const basis = yield* findBasis(ws, design, reduced);
  const shared = yield* dependentParameters(ws, design, basis);
  basis.dependent.forEach((j, k) => (v[j] = shared[k]));
  const system = yield* basicSystem(ws, design, basis, shared);
  const solution = yield* solver === 'svd' ? solveBySvd(ws, system) : solveBySubstitution(ws, system);
  basis.basic.forEach((j, k) => (v[j] = solution[k]));
  const rank = basis.basic.length;
  if (rank === features && (yield* needsNoRefining(ws, design, reduced)))
    return { v, rank, squares: ws.get(reduced, rank, rank) ** 2 };
  return { v, rank, squares: yield* refine(ws, design, basis.basic, system.r, v) };
}

/** Rows from which another pass over the table takes a noticeable share of a fit: an eighth, at 50 columns. */
const MANY_ROWS = 10_000;

/**
 * With features this well conditioned, the solution already has twelve digits. Where the residual is over 1% of y,
 * the triangle gives it to as many, and the last four are far below what the data can tell.
 */
function* needsNoRefining(
  ws: Workspace,
  { table, features, norms, rootAlpha }: Design,
  r: Block,
): Work<boolean> {
  if (table.rows < MANY_ROWS || r.rows <= features || rootAlpha > 0) return false;
  if (Math.abs(ws.get(r, features, features)) <= 0.01 * norms[features]) return false;
  return (
    (yield* leastSingularValue(ws, r.part(0, 0, features, features), norms.subarray(0, features))) > 0.05
  );
}

/** What is left for the basic features to fit, once the dependent ones have their share. */
function* basicSystem(
  ws: Workspace,
  design: Design,
  { basic, r, extra, target }: Basis,
  shared: Float64Array,
): Work<TriangularSystem> {
  const taken = ws.column(yield* product(ws, extra, ws.put(shared)));
  const rest = target.map((value, i) => value - taken[i]);
  if (design.rootAlpha === 0) return { r, target: rest };
  return yield* penalize(
    ws,
    r,
    rest,
    basic.map((j) => design.penalties[j]),
  );
}

function* solveBySubstitution(ws: Workspace, { r, target }: TriangularSystem): Work<Float64Array> {
  const solution = ws.put(target);
  yield* solveUpper(ws, r, solution);
  return ws.column(solution);
}

/** Decomposes rᵀ, with each column of r brought to one size so that none is lost beside another. */
function* solveBySvd(ws: Workspace, { r, target }: TriangularSystem): Work<Float64Array> {
  if (r.rows === 0) return target;
  const columns = yield* duplicate(ws, r.t);
  const factors = rowMagnitudes(ws, columns).map(unitFactor);
  yield* scaleRows(ws, columns, factors);
  const { values, left, right } = yield* squareSingularSystem(ws, columns);
  const shares = yield* product(ws, right, ws.put(target));
  yield* scaleRows(
    ws,
    shares,
    values.map((value) => 1 / value),
  );
  return ws.column(yield* product(ws, left.t, shares)).map((value, k) => value * factors[k]);
}

/** One Newton step on the true residual wins back the digits lost in factoring. Returns the squared residual. */
function* refine(
  ws: Workspace,
  { table, penalties }: Design,
  basic: number[],
  r: Block,
  v: Float64Array,
): Work<number> {
  const { squares, gradient } = yield* residuals(ws, table, v);
  const step = ws.put(basic.map((j) => gradient[j] + penalties[j] * (penalties[j] * v[j])));
  yield* solveGram(ws, r, step);
  basic.forEach((j, k) => (v[j] -= ws.get(step, k)));
  return squares;
}
