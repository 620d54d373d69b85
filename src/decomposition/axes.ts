// The leading singular values and right singular vectors of a table. Every method works on the table's shorter
// side, through `tall`: the table itself, or its transpose if it is wide.
import { sumOf } from '../core/lists.js';
import type { Rows } from '../core/rows.js';
import { transposeSparse, type SparseParts } from '../core/sparse.js';
import { batchRows, copy, duplicate, load, loadSparse } from '../core/transfer.js';
import { gram, product } from '../linalg/blocks/multiply.js';
import { triangleOf } from '../linalg/blocks/qr.js';
import { squareSingularSystem } from '../linalg/blocks/spectral.js';
import type { Block } from '../runtime/block.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { centre, type Centred } from './centre.js';
import { descending, lanczos, orthonormalize, type Leading, type Operator, type Search } from './lanczos.js';

/** An eigenvalue of a Gram matrix that is this share of the largest still has about ten good digits. */
const WELL_CONDITIONED = 1e-6;

export type SvdSolver = 'auto' | 'full' | 'covarianceEigh' | 'randomized';

export interface Request extends Search {
  /** A count, or a share of the sum of squares. */
  nComponents: number;
  svdSolver?: SvdSolver;
}

export interface Axes {
  /** Descending. */
  singularValues: Float64Array;
  /** A row of unit length for each value. */
  components: Float64Array;
  nIter: number;
  converged: boolean;
}

type Multiply = Operator['multiply'];

/** The number of components asked for, where null asks for all. */
export function countComponents({ rows, cols }: Rows, nComponents: number | null): number {
  const most = Math.min(rows, cols);
  if ((nComponents ?? most) <= most) return nComponents ?? most;
  throw new InputError(`nComponents is ${nComponents}, but X is ${rows} x ${cols}. Ask for ${most} at most.`);
}

/** The sign that makes the largest entry positive. Entries that differ only by rounding tie, and the first wins. */
export function signOf(values: Float64Array): number {
  let largest = 0;
  for (const value of values) if (Math.abs(value) > (1 + 1e-7) * Math.abs(largest)) largest = value;
  return largest < 0 ? -1 : 1;
}

function normalOperator(size: number, across: Multiply, back: Multiply): Operator {
  return {
    size,
    rounding: 1e-30,
    *multiply(vectors): Work<Block> {
      return yield* back(yield* across(vectors));
    },
  };
}

/** From the eigenvectors of the shorter side. Those of a wide table are carried `across` to its columns. */
function* axesFrom(ws: Workspace, leading: Leading, across: Multiply | null): Work<Axes> {
  const { values, vectors, ...outcome } = leading;
  const axes = yield* duplicate(ws, across ? yield* across(vectors) : vectors);
  if (across) yield* orthonormalize(ws, axes);
  for (let i = 0; i < axes.rows; i++)
    ws.kernels.scale(signOf(ws.read(axes.at(i), axes.cols)), axes.at(i), axes.at(i), axes.cols);
  return {
    singularValues: values.map((value) => (value > 1e-90 ? Math.sqrt(value) : 0)),
    components: ws.read(axes.address, axes.rows * axes.cols),
    ...outcome,
  };
}

/** The first `wanted` of a whole eigensystem, or the fewest that hold more than that share of its sum. */
function truncate({ values, vectors, ...outcome }: Leading, wanted: number): Leading {
  let count = wanted;
  if (wanted < 1) {
    let missing = wanted * sumOf(values);
    count = values.findIndex((value) => (missing -= value) < 0 || value <= 0) + 1 || values.length;
  }
  return { values: values.slice(0, count), vectors: vectors.rowRange(0, count), ...outcome };
}

/** The Gram matrix is the fastest way but squares the condition number, so its answer is kept only where that did no harm. */
export function* denseAxes(ws: Workspace, table: Block, request: Request): Work<Axes> {
  const { nComponents: count, svdSolver = 'auto' } = request;
  const tall = table.rows < table.cols ? table.t : table;
  const size = tall.cols;
  const times =
    (matrix: Block): Multiply =>
    (vectors) =>
      product(ws, vectors, matrix);
  const across = tall === table ? null : times(table);
  const isFew = count >= 1 && size > 4 * count + 150 && svdSolver !== 'full';
  const isVast = count >= 1 && size > 20 * count + 1000 && svdSolver === 'auto';

  if (svdSolver === 'covarianceEigh' || (svdSolver === 'auto' && !isVast)) {
    const mark = ws.mark();
    const square = yield* gram(ws, tall);
    for (let i = 1; isFew && i < size; i++)
      yield copy(ws, square.part(0, i, i, 1).t, square.part(i, 0, 1, i));
    const leading = isFew
      ? yield* lanczos(ws, { size, multiply: times(square), rounding: 1e-15 }, count, request)
      : truncate(yield* descending(ws, square), count);
    const { values } = leading;
    if (values[values.length - 1] >= WELL_CONDITIONED * values[0])
      return yield* axesFrom(ws, leading, across);
    ws.releaseTo(mark);
  }
  if (isFew || svdSolver === 'randomized') {
    const operator = normalOperator(size, times(tall.t), times(tall));
    return yield* axesFrom(ws, yield* lanczos(ws, operator, count, request), across);
  }
  const { values, right } = yield* squareSingularSystem(ws, yield* triangleOf(ws, tall));
  const whole = { values: values.map((value) => value ** 2), vectors: right, nIter: 0, converged: true };
  return yield* axesFrom(ws, truncate(whole, count), across);
}

/** Multiplies vectors, which are rows, by the transpose of a sparse table. */
export function sparseProduct(ws: Workspace, table: SparseParts): Multiply {
  const record = loadSparse(ws, table);
  return function* (vectors) {
    const width = vectors.rows;
    const columns = vectors.t.isDense ? vectors.t : yield* duplicate(ws, vectors.t);
    const result = ws.block(table.rows, width);
    const extent = { count: table.rows, cost: 4 * (width + 4) * (1 + table.data.length / table.rows) };
    yield ws.each('sparseScores', extent, record, columns.address, width, result.address);
    return result.t;
  };
}

export function* sparseAxes(ws: Workspace, table: SparseParts, request: Request): Work<Axes> {
  const toRows = sparseProduct(ws, table);
  const toCols = sparseProduct(ws, yield* transposeSparse(table));
  const isWide = table.rows < table.cols;
  const operator = isWide
    ? normalOperator(table.rows, toCols, toRows)
    : normalOperator(table.cols, toRows, toCols);
  return yield* axesFrom(
    ws,
    yield* lanczos(ws, operator, request.nComponents, request),
    isWide ? toCols : null,
  );
}

/** Centring checks the values on every thread. Only if that fails does `load` look for one to name. */
function* loadCentred(ws: Workspace, X: Rows, table: Block): Work<Centred> {
  for (let from = 0, height = batchRows(X); from < X.rows; from += height) {
    X.copy(from, Math.min(X.rows, from + height), ws.heap, table.at(from) / 8);
    yield;
  }
  try {
    return yield* centre(ws, table);
  } catch (error) {
    yield* load(ws, X, table);
    throw error;
  }
}

/** The axes of X about its mean, in the units of the centred `table`. A value that rounding could account for is 0. */
export function* principalAxes(
  ws: Workspace,
  X: Rows,
  request: Request,
): Work<Axes & Centred & { table: Block }> {
  const { rows, cols } = X;
  if (rows < 2) throw new InputError('X has 1 row, and a variance needs at least 2.');
  ws.expect(rows * cols);
  const table = ws.block(rows, cols);
  const centred = yield* loadCentred(ws, X, table);
  const { mean, factor, squares } = centred;
  const axes = yield* denseAxes(ws, table, request);
  // A column is blurred by the sums over it, and by the rounding of its values, which follows their offset.
  const blurs = squares.map(
    (sum, j) => sum && (rows + cols) * Math.sqrt(sum) + Math.sqrt(rows) * Math.abs(mean[j] * factor),
  );
  const singularValues = axes.singularValues.map((value, i, [largest]) => {
    let blur = 8 * largest;
    for (let j = 0; j < cols; j++) blur += Math.abs(axes.components[i * cols + j]) * blurs[j];
    return value > Number.EPSILON * blur ? value : 0;
  });
  return { ...axes, ...centred, singularValues, table };
}
