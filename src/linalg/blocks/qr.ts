// Blocked Householder QR. It works on `columns`, the transpose of the matrix, so that the vectors being
// reflected are contiguous. Q = H₁ H₂ … is kept as its reflectors, one in each row, zero before the diagonal.
import { copy } from '../../core/transfer.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { identity, zeros } from './arrange.js';
import { addProduct, gram, product } from './multiply.js';
import { solveLower, solveUpper } from './triangular.js';

/** Reflectors applied together through products, and reflectors made one at a time within such a panel. */
const PANEL = 32;
const LEAF = 8;

export interface QrFactors {
  reflectors: Block;
  /** Upper triangular, with a row for each reflector. */
  r: Block;
}

/** Factors the matrix whose columns are the rows of `columns`, overwriting them. */
export function* factorQr(ws: Workspace, columns: Block): Work<QrFactors> {
  const count = Math.min(columns.rows, columns.cols);
  const r = yield* zeros(ws, count, columns.rows);
  for (let from = 0; from < count; from += PANEL) {
    const to = Math.min(count, from + PANEL);
    yield* factorPanel(ws, columns, r, from, to);
    yield* reflectRows(ws, columns.part(from, from, to - from), columns.part(to, from), 'first to last');
  }
  yield copy(ws, columns.rowRange(count).t, r.colRange(count));
  return { reflectors: columns.rowRange(0, count), r };
}

function* factorPanel(ws: Workspace, columns: Block, r: Block, from: number, to: number): Work {
  if (to - from <= LEAF) {
    ws.kernels.factorPanel(from, to, columns.address, columns.rowStep, columns.cols, r.address, r.rowStep);
    yield;
    return;
  }
  const middle = from + LEAF * Math.ceil((to - from) / (2 * LEAF));
  yield* factorPanel(ws, columns, r, from, middle);
  yield* reflectRows(
    ws,
    columns.part(from, from, middle - from),
    columns.part(middle, from, to - middle),
    'first to last',
  );
  yield* factorPanel(ws, columns, r, middle, to);
}

/**
 * Applies a panel of reflectors V to each row of `target`. Their product is I − Vᵀ S⁻¹ V, where S is the
 * strict upper triangle of V Vᵀ with ones on its diagonal (Joffrain and others, 2006).
 * The target is zero past its first `filled` columns.
 */
export function* reflectRows(
  ws: Workspace,
  v: Block,
  target: Block,
  order: 'first to last' | 'last to first',
  filled = target.cols,
): Work {
  if (target.rows === 0) return;
  const mark = ws.mark();
  const s = yield* gram(ws, v.t);
  const shares = yield* product(ws, v.colRange(0, filled), target.colRange(0, filled).t);
  yield* order === 'first to last' ? solveLower(ws, s.t, shares, 'ones') : solveUpper(ws, s, shares, 'ones');
  yield* addProduct(ws, shares.t, v, target, -1);
  ws.releaseTo(mark);
}

/** Replaces each row x of `target` with Q x. A panel does not reach the rows of the identity above it. */
export function* applyQ(
  ws: Workspace,
  reflectors: Block,
  target: Block,
  start: 'any' | 'identity' = 'any',
): Work {
  for (let from = PANEL * Math.floor((reflectors.rows - 1) / PANEL); from >= 0; from -= PANEL) {
    const panel = reflectors.part(from, from, Math.min(PANEL, reflectors.rows - from));
    yield* reflectRows(ws, panel, target.part(start === 'identity' ? from : 0, from), 'last to first');
  }
}

/** The first columns of Q, one for each reflector, as rows. */
export function* formQ(ws: Workspace, reflectors: Block): Work<Block> {
  const q = yield* identity(ws, reflectors.rows, reflectors.cols);
  yield* applyQ(ws, reflectors, q, 'identity');
  return q;
}

/** Values of a tall table that are factored at a time, under the R of those before: they stay in cache. */
const CHUNK_VALUES = 2 ** 17;

/** The R of `table`, which is left as it is. */
export function* triangleOf(ws: Workspace, table: Block): Work<Block> {
  const { rows, cols } = table;
  const r = ws.block(Math.min(rows, cols), cols);
  const height = Math.max(8 * cols, Math.ceil(CHUNK_VALUES / cols));
  for (let from = 0; from < rows; from += height) {
    const mark = ws.mark();
    const chunk = table.rowRange(from, Math.min(rows, from + height));
    const above = from === 0 ? 0 : cols;
    const stack = ws.block(cols, above + chunk.rows);
    yield copy(ws, r.rowRange(0, above), stack.t.rowRange(0, above));
    yield copy(ws, chunk, stack.t.rowRange(above));
    yield copy(ws, (yield* factorQr(ws, stack)).r, r);
    ws.releaseTo(mark);
  }
  return r;
}
