// A row far out along some column tells a classifier only which way that coefficient may not point. Its curvature
// hides the other rows' from any solver, which then stops with the coefficient near 0. Drawn in along its own
// direction, the row says the same and hides nothing, so the fit to such rows is a start close to the optimum.
import { CsrMatrix } from '../../core/csr-matrix.js';
import { toFloats } from '../../core/floats.js';
import { Matrix } from '../../core/matrix.js';
import { readRows, type Rows } from '../../core/rows.js';
import type { Columns } from '../solver/standardize.js';

/** X with its far rows drawn in towards `means`; null if it has none. */
export function drawnIn(X: Rows, { means, reaches }: Columns): Rows | null {
  if (!reaches?.some(Number.isFinite)) return null;
  const { rows, cols, sparse } = X;
  // Far enough for one row still to outweigh all the others.
  const far = 50 * (rows + 100);
  const data = sparse?.data.slice() ?? toFloats(X);
  const colAt = (k: number): number => sparse?.indices[k] ?? k % cols;
  let found = false;
  for (let i = 0, from = 0; i < rows; i++) {
    const to = sparse?.indptr[i + 1] ?? from + cols;
    let share = 1;
    for (let k = from; k < to; k++)
      share = Math.min(share, (far * reaches[colAt(k)]) / Math.abs(data[k] - means[colAt(k)]));
    for (let k = from; share < 1 && k < to; k++) {
      data[k] = means[colAt(k)] + share * (data[k] - means[colAt(k)]);
      found = true;
    }
    from = to;
  }
  return found
    ? readRows('X', sparse ? new CsrMatrix({ ...sparse, data }) : new Matrix(rows, cols, data), {
        sparse: true,
      })
    : null;
}
