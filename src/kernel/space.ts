// The training rows in a workspace, together with their kernel.
import { KernelKind, Space } from '../../assembly/kernel/values.js';
import { describe } from '../core/describe.js';
import { toFiniteFloats } from '../core/floats.js';
import { upTo } from '../core/lists.js';
import type { Rows } from '../core/rows.js';
import { load } from '../core/transfer.js';
import { scaleAll, unitFactor } from '../linalg/blocks/arrange.js';
import type { Block } from '../runtime/block.js';
import { InputError, NumericalError, overflowError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { kindOf, type KernelFunction, type KernelOptions } from './options.js';

export interface KernelScale {
  /** A power of two that rows are multiplied by. It is 1 unless their squares would overflow or vanish. */
  unit: number;
  /** γ, for rows in that unit. */
  gamma: number;
}

export interface TrainingSpace extends KernelScale {
  /** The address of the words that kernels read it by. */
  record: number;
  /** A point for each row of X, and a spare one after them. */
  points: Block;
  /** Under the linear kernel, what was taken off each column, if anything. */
  centre: Float64Array | null;
  /** Values that cached rows of the kernel matrix may take. */
  cacheValues: number;
}

/** The rows that have any weight. */
export function weightedRows(rows: number, weights: Float64Array | null): Int32Array {
  return weights ? upTo(rows).filter((i) => weights[i] > 0) : upTo(rows);
}

export function overflow(): NumericalError {
  return overflowError('The kernel', 'Scale X, for example with StandardScaler, or lower gamma or degree.');
}

let powers: Float64Array | undefined;

/** 2^(j / 256), from square roots, which unlike Math.pow are the same on every engine. */
function rootsOfTwo(): Float64Array {
  const roots = new Float64Array(256).fill(1);
  for (let bit = 128, root = Math.SQRT2; bit > 0; bit >>= 1, root = Math.sqrt(root))
    for (let j = 0; j < 256; j += 2 * bit) roots[j + bit] = roots[j] * root;
  return roots;
}

export function spaceRecord(
  ws: Workspace,
  options: KernelOptions,
  gamma: number,
  points: Block,
  table?: Block,
): number {
  const shape = ws.floats(2 + 256);
  ws.write(shape, Float64Array.of(gamma, options.coef0));
  ws.write(shape + 16, (powers ??= rootsOfTwo()));
  return ws.words(Space, {
    kind: table ? KernelKind.table : kindOf(options),
    points: points.address,
    cols: points.cols,
    degree: options.degree,
    shape,
    table: table?.address ?? 0,
    tableCols: table?.cols ?? 0,
  });
}

/**
 * Only the `used` rows decide γ and the centre. `mayCentre` says that the model stays the same if all rows move
 * together; the linear kernel then takes the means off, so that offset columns cost no precision.
 */
export function* loadSpace(
  ws: Workspace,
  X: Rows,
  used: Int32Array,
  options: KernelOptions,
  mayCentre: boolean,
): Work<TrainingSpace> {
  const kind = kindOf(options);
  const table = kind === KernelKind.table ? yield* loadTable(ws, X, options) : undefined;
  const points = table ? ws.put(upTo(X.rows + 1)) : ws.block(X.rows + 1, X.cols);
  const largest = table ? 0 : yield* load(ws, X, points.rowRange(0, X.rows));
  let [unit, gamma] = [1, typeof options.gamma === 'number' ? options.gamma : 1 / X.cols];
  let centre: Float64Array | null = null;
  if (kind === KernelKind.linear) {
    if (mayCentre) centre = yield* takeMeans(ws, points, used);
  } else if (!table && options.gamma === 'scale') {
    if (largest > 1e100 || largest < 1e-100) unit = unitFactor(largest);
    yield* scaleAll(ws, points.rowRange(0, X.rows), unit);
    const spread = X.cols * (yield* varianceOfAll(ws, points, used));
    gamma = spread > 1e-300 ? 1 / spread : 1;
  }
  const record = spaceRecord(ws, options, gamma, points, table);
  return { record, points, unit, gamma, centre, cacheValues: Math.min(options.cacheSize, 2048) * 2 ** 17 };
}

function* eachRow(points: Block, rows: Int32Array, visit: (address: number) => void): Work {
  const height = Math.ceil(2 ** 17 / points.cols);
  for (let k = 0; k < rows.length; k++) {
    visit(points.at(rows[k]));
    if (k % height === height - 1) yield;
  }
}

/** The columns' means, which are also left in the spare point. A constant column's is exact. */
function* meansOf(ws: Workspace, points: Block, used: Int32Array): Work<Float64Array> {
  const { cols } = points;
  const first = ws.read(points.at(used[0]), cols);
  const sums = new Float64Array(cols);
  yield* eachRow(points, used, (address) => {
    const { heap } = ws;
    for (let j = 0, at = address >>> 3; j < cols; j++) sums[j] += heap[at + j] - first[j];
  });
  const means = sums.map((sum, j) => first[j] + sum / used.length);
  ws.write(points.at(points.rows - 1), means);
  return means;
}

/** Centres the `used` rows, and returns their means. The last of the points is a spare one. */
export function* takeMeans(ws: Workspace, points: Block, used: Int32Array): Work<Float64Array> {
  const means = yield* meansOf(ws, points, used);
  yield* eachRow(points, used, (address) => {
    ws.kernels.axpy(-1, points.at(points.rows - 1), address, points.cols);
  });
  return means;
}

function* varianceOfAll(ws: Workspace, points: Block, used: Int32Array): Work<number> {
  const { cols } = points;
  const means = yield* meansOf(ws, points, used);
  const mean = means[0] + means.reduce((sum, value) => sum + (value - means[0]), 0) / cols;
  let squares = 0;
  yield* eachRow(points, used, (address) => {
    const { heap } = ws;
    let sum = 0;
    for (let at = address >>> 3, end = at + cols; at < end; at++)
      sum += (heap[at] - mean) * (heap[at] - mean);
    squares += sum;
  });
  return squares / (used.length * cols);
}

/** The rows of a table of `cols` columns, as views. */
export function rowViews(values: Float64Array, cols: number): Float64Array[] {
  return Array.from({ length: values.length / cols }, (_, i) => values.subarray(i * cols, (i + 1) * cols));
}

/** The user's kernel of `a`, which is that row of X, and `b`. */
export function callKernel(kernel: KernelFunction, a: Float64Array, b: Float64Array, row: number): number {
  const value = kernel(a, b);
  if (Number.isFinite(value)) return value;
  throw new InputError(
    `The kernel function returned ${describe(value)} for row ${row} of X. It takes two rows, and must return a finite number.`,
  );
}

/** The whole kernel matrix, where it is given or comes from a function, which no worker could call. */
function* loadTable(ws: Workspace, X: Rows, { kernel }: KernelOptions): Work<Block> {
  if (kernel === 'precomputed' && X.rows !== X.cols) {
    throw new InputError(
      `With kernel 'precomputed', X must be square, the kernel of each training row with each, and it is ${X.rows} x ${X.cols}.`,
    );
  }
  const table = ws.block(X.rows, X.rows);
  if (typeof kernel !== 'function') {
    yield* load(ws, X, table);
    return table;
  }
  const rows = rowViews(toFiniteFloats(X), X.cols);
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0; j <= i; j++) {
      const value = callKernel(kernel, rows[i], rows[j], i);
      ws.set(table, i, j, value);
      ws.set(table, j, i, value);
    }
    yield;
  }
  return table;
}
