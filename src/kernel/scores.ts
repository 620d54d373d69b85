// The sums of an expansion, at the rows of X.
import { padded } from '../../assembly/distance/block.js';
import { Terms } from '../../assembly/kernel/expand.js';
import { KernelKind } from '../../assembly/kernel/values.js';
import { inBatches } from '../core/batches.js';
import { firstNonFinite } from '../core/floats.js';
import { upTo } from '../core/lists.js';
import { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { loadBatch } from '../core/transfer.js';
import { Block } from '../runtime/block.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace, type Workspace } from '../runtime/workspace.js';
import type { Expansion, SparseTerms } from './expansion.js';
import { kindOf, type KernelOptions } from './options.js';
import { callKernel, overflow, rowViews, spaceRecord } from './space.js';
import { addTerms, kernelCost, newPanels, packInto } from './terms.js';

/** Sees the sums at one row. The array is used again for the next. */
export type ScoreVisitor = (scores: Float64Array, row: number) => void;

/** Rows that go through the workspace at a time, and the values that they or their scores may take. */
const BATCH_ROWS = 4096;
const BATCH_VALUES = 2 ** 18;
/** Fewer rows than this would leave most of a tile empty, and are scored one by one. */
const FEW_ROWS = 6;

export function eachScores(X: Rows, model: Expansion, options: KernelOptions, visit: ScoreVisitor): Work {
  const checked: ScoreVisitor = (scores, row) => {
    if (firstNonFinite(scores) >= 0) throw overflow();
    visit(scores, row);
  };
  if (kindOf(options) === KernelKind.table) return givenScores(X, model, options, checked);
  return withWorkspace((ws) => computedScores(ws, X, model, options, checked));
}

/** A row of `cols` values for each row of X: its scores, or what `convert` makes of them. */
export function* scoreTable(
  X: Rows,
  model: Expansion,
  options: KernelOptions,
  cols = model.intercept.length,
  convert = (scores: Float64Array): Float64Array => scores,
): Work<Matrix> {
  const table = new Matrix(X.rows, cols);
  yield* eachScores(X, model, options, (scores, row) => {
    table.data.set(convert(scores), row * cols);
  });
  return table;
}

function givenScores(X: Rows, model: Expansion, { kernel }: KernelOptions, visit: ScoreVisitor): Work {
  const { support, starts, sums, weights, intercept } = model;
  const vectors = rowViews(model.vectors.data.slice(), X.cols);
  const scores = intercept.slice();
  return inBatches(X, 1, (values, row) => {
    scores.set(intercept);
    for (let i = 0, k = 0; i < support.length; i++) {
      const value =
        typeof kernel === 'function' ? callKernel(kernel, values, vectors[i], row) : values[support[i]];
      for (; k < starts[i + 1]; k++) scores[sums[k]] += weights[k] * value;
    }
    visit(scores, row);
  });
}

function* computedScores(
  ws: Workspace,
  X: Rows,
  model: Expansion,
  options: KernelOptions,
  visit: ScoreVisitor,
): Work {
  const { unit, intercept } = model;
  const { cols } = X;
  const height = Math.min(
    X.rows,
    BATCH_ROWS,
    padded(Math.ceil(BATCH_VALUES / Math.max(cols, intercept.length))),
  );
  const batch = ws.block(height, cols);
  const space = spaceRecord(ws, options, model.gamma, batch);
  const { terms, packed, count, cost } = residentTerms(ws, model, options, space);
  const scratch = height < FEW_ROWS ? ws.floats(padded(count)) : newPanels(ws, height, cols);
  const out = ws.block(intercept.length, height);
  const scores = intercept.slice();
  for (let from = 0; from < X.rows; from += height) {
    if (from > 0) yield progress(from, X.rows);
    const rows = Math.min(height, X.rows - from);
    loadBatch(ws, X, from, batch.rowRange(0, rows));
    if (unit !== 1) ws.kernels.scale(unit, batch.address, batch.address, rows * cols);
    intercept.forEach((value, m) => ws.heap.fill(value, out.at(m) / 8, out.at(m, rows) / 8));
    if (height < FEW_ROWS) {
      const { kernels } = ws.using(distanceKit);
      for (let i = 0; i < rows; i++)
        kernels.addTermsAt(scratch, terms, packed, batch.at(i), out.at(0, i), height);
    } else {
      packInto(ws, space, cols, upTo(rows), scratch);
      yield* addTerms(ws, terms, scratch, out.colRange(0, rows), cost);
    }
    const { heap } = ws;
    for (let i = 0; i < rows; i++) {
      for (let m = 0, at = out.at(0, i) >>> 3; m < scores.length; m++, at += height) scores[m] = heap[at];
      visit(scores, from + i);
    }
  }
}

/** Each vector is a sum of its own. */
function separateTerms(count: number): SparseTerms {
  return { starts: upTo(count + 1), sums: upTo(count), weights: new Float64Array(count).fill(1) };
}

/** The model stays in memory between calls: its vectors as rows and as panels, then its terms. */
function residentTerms(
  ws: Workspace,
  model: Expansion,
  options: KernelOptions,
  space: number,
): { terms: number; packed: number; count: number; cost: number } {
  const { rows: count, cols, data } = model.coef ?? model.vectors;
  const length = model.coef ? count : model.weights.length;
  const packed = 8 * padded(count) * cols;
  const weights = 2 * packed;
  const sums = weights + 8 * length;
  const starts = sums + 4 * length;
  const base = ws.resident(model, starts + 4 * (count + 1), (address) => {
    const sparse = model.coef ? separateTerms(count) : model;
    ws.write(address, data);
    ws.kernels.scale(model.unit, address, address, data.length);
    ws.write(address + weights, sparse.weights);
    ws.ints.set(sparse.sums, (address + sums) / 4);
    ws.ints.set(sparse.starts, (address + starts) / 4);
    const mark = ws.mark();
    packInto(
      ws,
      spaceRecord(ws, options, 0, new Block(address, count, cols)),
      cols,
      upTo(count),
      address + packed,
    );
    ws.releaseTo(mark);
  });
  const terms = ws.words(Terms, {
    space,
    vectors: base,
    count,
    keep: 0,
    kept: 0,
    starts: base + starts,
    sums: base + sums,
    weights: base + weights,
  });
  return { terms, packed: base + packed, count, cost: count * kernelCost(cols) + 3 * length };
}
