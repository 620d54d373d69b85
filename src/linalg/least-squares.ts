// Solutions of least norm: by the SVD, unless QR shows that there is only one solution.
import type { Matrix } from '../core/matrix.js';
import { checkOptions } from '../core/options.js';
import { readRows, type MatrixLike, type Rows } from '../core/rows.js';
import { nonNegative } from '../core/rules.js';
import { duplicate } from '../core/transfer.js';
import type { Block } from '../runtime/block.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { scaleAll, scaleRows } from './blocks/arrange.js';
import { product } from './blocks/multiply.js';
import { triangleOf } from './blocks/qr.js';
import { singularSystem, type SingularSystem } from './blocks/spectral.js';
import { leastSingularValue, solveUpper } from './blocks/triangular.js';
import { loadSingularSystem, svdRoom } from './decompose.js';
import { compute, loadScaled, readRightHandSide, result, withoutNegativeZeros } from './operands.js';

export interface RankOptions {
  /** Singular values up to this share of the largest count as zero. By default, ε times the longer side. */
  rcond?: number;
}

function readCutoff(call: string, a: Rows, options: RankOptions): number {
  return (
    checkOptions<RankOptions>(call, options, { rcond: { rule: nonNegative() } }).rcond ??
    Number.EPSILON * Math.max(a.rows, a.cols)
  );
}

/** The pseudo-inverse as the product of two blocks, V diag(1 / s) and Uᵀ, over the singular values kept. */
function* invert(
  ws: Workspace,
  { values, left, right }: SingularSystem,
  cutoff: number,
): Work<[Block, Block]> {
  const kept = values.filter((value) => value > cutoff * values[0]);
  const scaled = right.rowRange(0, kept.length);
  yield* scaleRows(
    ws,
    scaled,
    kept.map((value) => 1 / value),
  );
  return [scaled.t, left.rowRange(0, kept.length)];
}

/** The Moore-Penrose pseudo-inverse. */
export function pinv(A: MatrixLike, options: RankOptions = {}): Matrix {
  const a = readRows('A', A);
  const cutoff = readCutoff('pinv', a, options);
  return compute(svdRoom(a) + a.rows * a.cols, function* (ws) {
    const [v, ut] = yield* invert(ws, yield* loadSingularSystem(ws, a), cutoff);
    return yield* result(ws, yield* product(ws, v, ut));
  });
}

/**
 * The X that minimises ‖A X − B‖, the shortest where there are many, and the rank of A. A flat B gives a flat X.
 *
 * @example
 * lstsq([[1, 1], [1, 2], [1, 3]], [3, 5, 7]).solution; // Float64Array [1, 2]
 */
export function lstsq(
  A: MatrixLike,
  B: MatrixLike,
  options?: RankOptions,
): { solution: Matrix; rank: number };
export function lstsq(
  A: MatrixLike,
  B: ArrayLike<number>,
  options?: RankOptions,
): { solution: Float64Array; rank: number };
export function lstsq(
  A: MatrixLike,
  B: MatrixLike | ArrayLike<number>,
  options: RankOptions = {},
): { solution: Matrix | Float64Array; rank: number } {
  const a = readRows('A', A);
  const side = readRightHandSide(a, B);
  const cutoff = readCutoff('lstsq', a, options);
  const width = a.cols + side.b.cols;
  return compute(a.rows * width + 7 * Math.min(a.rows, a.cols) ** 2, function* (ws) {
    const table = ws.block(a.rows, width);
    const aFactor = yield* loadScaled(ws, a, table.colRange(0, a.cols));
    const bFactor = yield* loadScaled(ws, side.b, table.colRange(a.cols));
    const { solution, rank } = yield* solveTable(ws, table, a.cols, cutoff);
    yield* scaleAll(ws, solution, aFactor / bFactor);
    return { solution: side.shaped(withoutNegativeZeros(yield* result(ws, solution))), rank };
  });
}

/** `table` is [A B], and A has n columns. */
function* solveTable(
  ws: Workspace,
  table: Block,
  n: number,
  cutoff: number,
): Work<{ solution: Block; rank: number }> {
  // The first rows of a tall problem's R pose the same problem, with no need to form Q.
  const system = table.rows >= n ? (yield* triangleOf(ws, table)).rowRange(0, n) : table;
  const a = yield* duplicate(ws, system.colRange(0, n));
  const b = yield* duplicate(ws, system.colRange(n));
  if (a.rows === n && (yield* clearsCutoff(ws, a, cutoff))) {
    yield* solveUpper(ws, a, b);
    return { solution: b, rank: n };
  }
  const { values, left, right } = yield* singularSystem(ws, a);
  const [v, ut] = yield* invert(ws, { values, left: right, right: left }, cutoff);
  return { solution: yield* product(ws, v, yield* product(ws, ut, b)), rank: ut.rows };
}

/** The least singular value is only estimated, so it must clear the cutoff by this much. */
const CLEARANCE = 16;

/** Whether the dense triangle R surely has full rank. Its Frobenius norm bounds the largest singular value. */
function* clearsCutoff(ws: Workspace, r: Block, cutoff: number): Work<boolean> {
  if (ws.column(r.diagonal()).includes(0)) return false;
  const norm = Math.sqrt(ws.kernels.dot(r.address, r.address, r.rows * r.cols));
  return (yield* leastSingularValue(ws, r, new Float64Array(r.rows).fill(norm))) > CLEARANCE * cutoff;
}
