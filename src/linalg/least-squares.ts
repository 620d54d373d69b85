// Solutions of least norm, by the SVD.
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
import { singularSystem, squareSingularSystem, type SingularSystem } from './blocks/spectral.js';
import { loadSingularSystem, svdRoom } from './decompose.js';
import { compute, loadScaled, readRightHandSide, result } from './operands.js';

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
    // The first rows of a tall problem's R pose the same problem, with no need to form Q.
    const system = a.rows > a.cols ? (yield* triangleOf(ws, table)).rowRange(0, a.cols) : table;
    const [v, ut] = yield* invert(ws, yield* decompose(ws, system.colRange(0, a.cols)), cutoff);
    const solution = yield* product(ws, v, yield* product(ws, ut, system.colRange(a.cols)));
    yield* scaleAll(ws, solution, aFactor / bFactor);
    return { solution: side.shaped(yield* result(ws, solution)), rank: ut.rows };
  });
}

/** The SVD of a block that is square or wide. */
function* decompose(ws: Workspace, a: Block): Work<SingularSystem> {
  const rows = yield* duplicate(ws, a);
  if (a.rows === a.cols) return yield* squareSingularSystem(ws, rows);
  const { values, left, right } = yield* singularSystem(ws, rows);
  return { values, left: right, right: left };
}
