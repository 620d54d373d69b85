// Solving with triangular matrices, in place in B. An unknown whose pivot is zero comes out as zero.
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { addProduct } from './multiply.js';

/** Rows solved by substitution before the rest are updated by a product. */
const PANEL = 32;

export type Diagonal = 'stored' | 'ones';

/** B = L⁻¹ B. Only the lower triangle of L is read, and the rows of B must be contiguous. */
export function* solveLower(ws: Workspace, l: Block, b: Block, diagonal: Diagonal = 'stored'): Work {
  // With so few columns a product would be mostly padding.
  const panel = b.cols < 3 ? 8 * PANEL : PANEL;
  for (let from = 0; from < l.rows; from += panel) {
    const size = Math.min(panel, l.rows - from);
    const solved = b.rowRange(from, from + size);
    const extent = { count: b.cols, cost: 2 * size * size, least: 64 };
    yield ws.each(
      'substitute',
      extent,
      l.at(from, from),
      l.rowStep,
      l.colStep,
      size,
      Number(diagonal === 'ones'),
      solved.address,
      b.rowStep,
    );
    yield* addProduct(ws, l.part(from + size, from, undefined, size), solved, b.rowRange(from + size), -1);
  }
}

/** B = U⁻¹ B: read from its last corner, an upper triangle is a lower one. */
export function solveUpper(ws: Workspace, u: Block, b: Block, diagonal: Diagonal = 'stored'): Work {
  return solveLower(ws, u.upsideDown().t.upsideDown().t, b.upsideDown(), diagonal);
}

/** B = (Rᵀ R)⁻¹ B, for an upper triangular R. */
export function* solveGram(ws: Workspace, r: Block, b: Block): Work {
  yield* solveLower(ws, r.t, b);
  yield* solveUpper(ws, r, b);
}

/** A fixed vector that no structure in a matrix is likely to be orthogonal to. */
export function irregular(length: number): Float64Array {
  return new Float64Array(length).map((_, j) => Math.sin(1 + j * j));
}

/**
 * The least singular value of R with column j divided by units[j], leaving out columns whose pivot is
 * zero. It is estimated from above by inverse iteration, and is as a rule within a factor of two.
 */
export function* leastSingularValue(ws: Workspace, r: Block, units: Float64Array): Work<number> {
  const mark = ws.mark();
  const vector = ws.block(r.rows, 1);
  let direction = irregular(r.rows);
  let growth = 0;
  for (let round = 0; round < 3; round++) {
    ws.write(
      vector.address,
      direction.map((value, j) => value * units[j]),
    );
    yield* solveGram(ws, r, vector);
    const image = ws.column(vector).map((value, j) => value * units[j]);
    growth = Math.sqrt(image.reduce((sum, value) => sum + value * value, 0));
    if (growth === 0 || !Number.isFinite(growth)) break;
    direction = image.map((value) => value / growth);
  }
  ws.releaseTo(mark);
  return Number.isNaN(growth) ? 0 : 1 / Math.sqrt(growth);
}
