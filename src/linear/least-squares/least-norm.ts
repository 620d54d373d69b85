// Where features depend on one another, many θ fit equally well. The shortest, in the original units,
// lies in the row space of the design; so does every ridge solution.
//
// With the dependent columns written as N in terms of the basic ones, that space is spanned by the rows of
// M = [I N]. From Mᵀ = Q S, θ = Q u has the length of u and the fit of the basic parameters Sᵀ u.
import { copy, duplicate } from '../../core/transfer.js';
import { identity, scaleRows, zeros } from '../../linalg/blocks/arrange.js';
import { product } from '../../linalg/blocks/multiply.js';
import { applyQ, factorQr } from '../../linalg/blocks/qr.js';
import { solveLower, solveUpper } from '../../linalg/blocks/triangular.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Basis } from './basis.js';
import type { Design } from './design.js';
import { penalize } from './penalize.js';

/** The parameters of the dependent features, in the design's units. */
export function* dependentParameters(ws: Workspace, design: Design, basis: Basis): Work<Float64Array> {
  const { basic, dependent } = basis;
  const rank = basic.length;
  if (rank === 0 || dependent.every((j) => design.norms[j] === 0)) return new Float64Array(dependent.length);
  const mark = ws.mark();
  const basicFactors = Float64Array.from(basic, (j) => design.factors[j]);
  const dependentUnits = Float64Array.from(dependent, (j) => 1 / design.factors[j]);

  const span = yield* identity(ws, rank, design.features);
  const dependencies = span.colRange(rank);
  yield* findDependencies(ws, design, basis, dependencies);
  yield* scaleRows(ws, dependencies, basicFactors);
  yield* scaleRows(ws, dependencies.t, dependentUnits);
  const { reflectors, r: s } = yield* factorQr(ws, span);

  const theta = yield* zeros(ws, 1, design.features);
  ws.write(theta.address, yield* rowSpaceSolution(ws, design.rootAlpha, basis, basicFactors, s));
  yield* applyQ(ws, reflectors, theta);
  const parameters = ws
    .read(theta.at(0, rank), dependent.length)
    .map((value, k) => value * dependentUnits[k]);
  ws.releaseTo(mark);
  return parameters;
}

/**
 * Fills `out` with N. An entry that rounding alone could explain is set to zero: left in, it would
 * let the noise of a large column stand in for a real feature in small units.
 */
function* findDependencies(
  ws: Workspace,
  { floors }: Design,
  { r, extra, basic, dependent }: Basis,
  out: Block,
): Work {
  const mark = ws.mark();
  yield copy(ws, extra, out);
  yield* solveUpper(ws, r, out);
  // A dependent column carries its own rounding and that of the columns it is made of.
  const variances = Float64Array.from(dependent, (j) => floors[j] ** 2);
  for (const [i, j] of basic.entries()) {
    for (let k = 0; k < out.cols; k++) variances[k] += (ws.get(out, i, k) * floors[j]) ** 2;
    yield;
  }
  const noise = variances.map(Math.sqrt);
  const inverse = yield* identity(ws, r.rows);
  yield* solveUpper(ws, r, inverse);
  for (let i = 0; i < r.rows; i++) {
    const sensitivity = Math.sqrt(ws.kernels.dot(inverse.at(i), inverse.at(i), r.rows));
    noise.forEach((level, k) => {
      if (Math.abs(ws.get(out, i, k)) <= sensitivity * level) ws.set(out, i, k, 0);
    });
    yield;
  }
  ws.releaseTo(mark);
}

/** The u above. */
function* rowSpaceSolution(
  ws: Workspace,
  rootAlpha: number,
  { r, target }: Basis,
  factors: Float64Array,
  s: Block,
): Work<Float64Array> {
  const fit = yield* duplicate(ws, r);
  yield* scaleRows(
    ws,
    fit.t,
    factors.map((factor) => 1 / factor),
  );
  if (rootAlpha === 0) {
    const u = ws.put(target);
    yield* solveUpper(ws, fit, u);
    yield* solveLower(ws, s.t, u);
    return ws.column(u);
  }
  const ridge = yield* penalize(
    ws,
    yield* product(ws, fit, s.t),
    target,
    factors.map(() => rootAlpha),
  );
  const u = ws.put(ridge.target);
  yield* solveUpper(ws, ridge.r, u);
  return ws.column(u);
}
