// The mean and the spread of each column within each class, in one pass (Welford's), for dense or sparse rows.
import { inBatches } from '../core/batches.js';
import { newFloats } from '../core/floats.js';
import type { Rows } from '../core/rows.js';
import { eachSparseRow } from '../core/sparse.js';
import { batchRows } from '../core/transfer.js';
import type { Work } from '../runtime/work.js';

/** Of x · scale − origin, over the values that are present. Those by class are at `code * cols + col`. */
export interface Moments {
  count: Float64Array;
  mean: Float64Array;
  /** The sum of the squared distances from `mean`. */
  squares: Float64Array;
  /** For each column, the sum of its products with `target`. */
  products: Float64Array;
  /** A power of two: 1, unless squares would overflow or vanish. */
  scale: Float64Array;
  origin: Float64Array;
}

export interface Grouping {
  /** The rows in each class, and each row's class. Without codes there is one. */
  sizes: number[];
  codes?: Int32Array;
  target?: Float64Array;
}

export function* momentsOf(X: Rows, grouping: Grouping, given?: Float64Array): Work<Moments> {
  const { cols, sparse } = X;
  const { sizes, codes, target } = grouping;
  const [count, mean, squares] = [0, 1, 2].map(() => newFloats(sizes.length * cols));
  const [products, origin, largest] = [0, 1, 2].map(() => newFloats(cols));
  const scale = given ?? newFloats(cols).fill(1);
  const addRow = (row: number, values: Float64Array, from: number, to: number): void => {
    const first = codes ? codes[row] * cols : 0;
    const partner = target ? target[row] : 0;
    for (let k = from; k < to; k++) {
      const col = sparse ? sparse.indices[k] : k - from;
      const size = Math.abs(values[k]);
      if (size > largest[col]) largest[col] = size;
      else if (Number.isNaN(size)) continue;
      const x = values[k] * scale[col] - origin[col];
      const at = first + col;
      const step = x - mean[at];
      mean[at] += step / ++count[at];
      squares[at] += step * (x - mean[at]);
      products[col] += x * partner;
    }
  };
  if (sparse) {
    yield* eachSparseRow(sparse, (row) => {
      addRow(row, sparse.data, sparse.indptr[row], sparse.indptr[row + 1]);
    });
    // The zeros join as one block.
    count.forEach((stored, at) => {
      const size = sizes[Math.floor(at / cols)];
      squares[at] += (mean[at] ** 2 * stored * (size - stored)) / size;
      mean[at] *= stored / size;
      count[at] = size;
    });
  } else {
    yield* inBatches(X, batchRows(X), (values, row) => {
      if (row === 0) origin.set(scale.map((factor, col) => factor * values[col] || 0));
      for (let at = 0; at < values.length; at += cols) addRow(row++, values, at, at + cols);
    });
  }
  const better = largest.map((size) => (size > 1e100 ? 2 ** -600 : size > 0 && size < 1e-100 ? 2 ** 600 : 1));
  if (!given && better.some((factor) => factor !== 1)) return yield* momentsOf(X, grouping, better);
  return { count, mean, squares, products, scale, origin };
}
