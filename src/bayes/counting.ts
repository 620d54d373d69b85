import type { ClassificationData } from '../core/classifier.js';
import { placeIn } from '../core/entries.js';
import type { Fitted, StateRules } from '../core/estimator.js';
import type { Label } from '../core/labels.js';
import { sumOf } from '../core/lists.js';
import { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { eachSparseRow, type SparseParts } from '../core/sparse.js';
import { batchRows, loadBatch } from '../core/transfer.js';
import { InputError } from '../runtime/errors.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';
import { DiscreteNB, type DiscreteOptions } from './discrete.js';
import { amountsOf, overflow } from './tables.js';

export interface FeatureCounts {
  /** The weighted sum of each column, in a row for each class. */
  featureCount: Matrix;
}

/** The place of the first value below 0 or above `most`, or −1. One that is infinite is refused later, as such. */
function firstOutside(values: Float64Array, start: number, end: number, most: number): number {
  for (let at = start; at < end; at++) {
    const value = values[at];
    if (value < 0 || value > most) return Number.isFinite(value) ? at : -1;
  }
  return -1;
}

/** X, refusing as it is read any finite value below 0 or above `most`. `complaint` completes the message. */
export function confined(X: Rows, most: number, complaint: string): Rows {
  const { rows, cols, sparse } = X;
  const refusal = (row: number, col: number, value: number): InputError =>
    new InputError(`${placeIn('X', row, col)} is ${value}, ${complaint}`);
  if (sparse) {
    const bad = firstOutside(sparse.data, 0, sparse.data.length, most);
    if (bad < 0) return X;
    throw refusal(sparse.indptr.findIndex((end) => end > bad) - 1, sparse.indices[bad], sparse.data[bad]);
  }
  return {
    rows,
    cols,
    refuse: (row, col) => X.refuse(row, col),
    copy(from, to, out, at): void {
      X.copy(from, to, out, at);
      const bad = firstOutside(out, at, at + (to - from) * cols, most);
      if (bad >= 0) throw refusal(from + Math.floor((bad - at) / cols), (bad - at) % cols, out[bad]);
    },
  };
}

function addDense({ X, codes, weights }: ClassificationData, counts: Float64Array): Work {
  return withWorkspace(function* (ws) {
    const { rows, cols } = X;
    const batch = ws.block(batchRows(X), cols);
    const sums = ws.put(counts).address;
    const addBatch = (from: number, count: number): void => {
      for (let i = 0; i < count; i++)
        ws.kernels.axpy(
          weights ? weights[from + i] : 1,
          batch.at(i),
          sums + 8 * codes[from + i] * cols,
          cols,
        );
    };
    for (let from = 0; from < rows; from += batch.rows) {
      if (from > 0) yield progress(from, rows);
      const count = Math.min(batch.rows, rows - from);
      loadBatch(ws, X, from, batch.rowRange(0, count));
      addBatch(from, count);
    }
    counts.set(ws.read(sums, counts.length));
  });
}

function addSparseRow(
  { data, indices, indptr }: SparseParts,
  row: number,
  weight: number,
  counts: Float64Array,
  start: number,
): void {
  for (let k = indptr[row], end = indptr[row + 1]; k < end; k++)
    counts[start + indices[k]] += weight * data[k];
}

function addRows(data: ClassificationData, counts: Float64Array): Work {
  const { X, codes, weights } = data;
  const { sparse } = X;
  if (!sparse) return addDense(data, counts);
  return eachSparseRow(sparse, (i) => {
    addSparseRow(sparse, i, weights ? weights[i] : 1, counts, codes[i] * X.cols);
  });
}

/** Naive Bayes that learns the sum of each column in each class, and whose log-likelihood is linear in a row. */
export abstract class CountingNB<Known extends Label, Options extends DiscreteOptions> extends DiscreteNB<
  Known,
  Options,
  FeatureCounts
> {
  /** The weighted count of each column, in a row for each class. */
  get featureCount(): Matrix {
    return Matrix.from(this.state.featureCount);
  }

  protected *update(data: ClassificationData, earlier: FeatureCounts | null): Work<FeatureCounts> {
    const featureCount = new Matrix(data.classes.length, data.X.cols, earlier?.featureCount.data.slice());
    yield* addRows({ ...data, X: this.counted(data.X) }, featureCount.data);
    if (!(sumOf(featureCount.data) < Infinity)) throw overflow('The sum of the counts');
    return { featureCount };
  }

  protected sumRules(classes: number, { nFeaturesIn }: Fitted): StateRules<FeatureCounts> {
    return { featureCount: amountsOf(classes, nFeaturesIn) };
  }

  /** X as this model counts it. */
  protected abstract counted(X: Rows): Rows;
}
