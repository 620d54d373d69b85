// The mean and the standard deviation of each column within each class, in one pass. Values are measured from the
// class's heaviest row, so that an offset costs no precision and a constant has no spread at all. That row is at
// most √n deviations from the mean, which bounds the cancellation in E[d²] − E[d]².
import { GATHERING_FIELDS, Moment } from '../../assembly/bayes/gaussian.js';
import type { ClassificationData } from '../core/classifier.js';
import { newFloats } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import { eachSparseRow, type SparseParts } from '../core/sparse.js';
import { batchRows, loadBatch } from '../core/transfer.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';
import { overflow } from './tables.js';

/** Each has a row for each class. The mean is origin + offset, which one number may be too coarse to hold. */
export interface Moments {
  origin: Matrix;
  offset: Matrix;
  deviation: Matrix;
}

/** Distances beyond this, or below its inverse, are scaled before they are squared. */
const FAR = 2 ** 300;

/** The moments of one batch, whose classes have the weights `totals`. A class without weight has zeros. */
export function* measureClasses(data: ClassificationData, totals: Float64Array): Work<Moments> {
  const { X, codes, weights } = data;
  const { cols } = X;
  const size = GATHERING_FIELDS * cols;
  const shares = new Float64Array(X.rows);
  const heaviest = new Int32Array(totals.length).fill(-1);
  for (let i = 0; i < shares.length; i++) {
    const c = codes[i];
    shares[i] = (weights ? weights[i] : 1) / totals[c] || 0;
    if (shares[i] > (heaviest[c] < 0 ? 0 : shares[heaviest[c]])) heaviest[c] = i;
  }
  const start = newFloats(totals.length * size);
  heaviest.forEach((row, c) => {
    if (row >= 0) X.copy(row, row + 1, start, c * size);
    start.fill(1, c * size + Moment.factor * cols, c * size + Moment.squares * cols);
  });
  const gather = (): Work<Float64Array> =>
    X.sparse ? gatherSparse(X.sparse, codes, shares, start) : gatherDense(data, shares, start);

  let tables = yield* gather();
  const eachCell = (visit: (at: number, cell: number) => void): void => {
    for (let c = 0; c < totals.length; c++) for (let j = 0; j < cols; j++) visit(c * size + j, c * cols + j);
  };
  let rescaled = 0;
  eachCell((at) => {
    const peak = tables[at + Moment.peak * cols];
    if (peak === 0 || (peak < FAR && peak > 1 / FAR)) return;
    start[at + Moment.factor * cols] = peak < 1 ? FAR * FAR : 1 / (FAR * FAR);
    rescaled++;
  });
  if (rescaled > 0) tables = yield* gather();

  const { origin, offset, deviation } = emptyMoments(totals.length, cols);
  eachCell((at, cell) => {
    const factor = tables[at + Moment.factor * cols];
    const shift = tables[at + Moment.offset * cols];
    origin.data[cell] = tables[at];
    offset.data[cell] = shift;
    deviation.data[cell] =
      Math.sqrt(Math.max(0, tables[at + Moment.squares * cols] - (shift * factor) ** 2)) / factor;
  });
  return { origin, offset, deviation };
}

function gatherDense(
  { X, codes }: ClassificationData,
  shares: Float64Array,
  start: Float64Array,
): Work<Float64Array> {
  return withWorkspace(function* (ws) {
    const { gatherMoments } = ws.kernels;
    const batch = ws.block(batchRows(X), X.cols);
    const tables = ws.put(start).address;
    for (let from = 0; from < X.rows; from += batch.rows) {
      const to = Math.min(X.rows, from + batch.rows);
      const mark = ws.mark();
      loadBatch(ws, X, from, batch.rowRange(0, to - from));
      const [owners, parts] = [ws.putInts(codes.subarray(from, to)), ws.put(shares.subarray(from, to))];
      gatherMoments(batch.address, to - from, X.cols, owners, parts.address, tables);
      ws.releaseTo(mark);
      if (from > 0) yield progress(from, X.rows);
    }
    return ws.read(tables, start.length);
  });
}

/** The zeros of a column count as one value, with the share that its stored values leave. */
function* gatherSparse(
  X: SparseParts,
  codes: Int32Array,
  shares: Float64Array,
  start: Float64Array,
): Work<Float64Array> {
  const { cols, data, indices, indptr } = X;
  const tables = start.slice();
  const stored = new Float64Array(start.length / GATHERING_FIELDS);
  // Each is nearly 1, and exactly the stored share of a column without zeros.
  const wholes = new Float64Array(stored.length / cols);
  const add = (c: number, j: number, value: number, share: number): void => {
    if (share <= 0) return;
    const at = c * GATHERING_FIELDS * cols + j;
    const distance = value - tables[at];
    tables[at + Moment.offset * cols] += share * distance;
    tables[at + Moment.squares * cols] += share * (distance * tables[at + Moment.factor * cols]) ** 2;
    tables[at + Moment.peak * cols] = Math.max(tables[at + Moment.peak * cols], Math.abs(distance));
    stored[c * cols + j] += share;
  };
  yield* eachSparseRow(X, (i) => {
    wholes[codes[i]] += shares[i];
    for (let k = indptr[i]; k < indptr[i + 1]; k++) add(codes[i], indices[k], data[k], shares[i]);
  });
  wholes.forEach((whole, c) => {
    for (let j = 0; j < cols; j++) add(c, j, 0, whole - stored[c * cols + j]);
  });
  return tables;
}

/** √(a² + b²), without overflow. `Math.hypot` is many times slower. */
export function hypot(a: number, b: number): number {
  const plain = Math.sqrt(a * a + b * b);
  return (plain < FAR && plain > 1 / FAR) || (a === 0 && b === 0) ? plain : Math.hypot(a, b);
}

/**
 * Pools row `from` of `part`, which weighs `added`, into row `to` of `whole`, which weighs `before` (Chan, Golub and
 * LeVeque).
 */
export function pool(
  [whole, to, before]: [Moments, number, number],
  [part, from, added]: [Moments, number, number],
): void {
  if (added === 0) return;
  const { cols } = whole.origin;
  const [origin, offset, deviation] = [whole.origin.data, whole.offset.data, whole.deviation.data];
  const share = added / (before + added);
  const [oldRoot, newRoot] = [Math.sqrt(before / (before + added)), Math.sqrt(share)];
  for (let j = 0, at = to * cols, other = from * cols; j < cols; j++, at++, other++) {
    if (before === 0) origin[at] = part.origin.data[other];
    const shift = part.origin.data[other] - origin[at] + (part.offset.data[other] - offset[at]);
    const within = hypot(oldRoot * deviation[at], newRoot * part.deviation.data[other]);
    offset[at] += share * shift;
    deviation[at] = hypot(within, oldRoot * newRoot * shift);
    if (!(deviation[at] < Infinity)) throw overflow(`The range of column ${j} of X`);
  }
}

export function emptyMoments(rows: number, cols: number): Moments {
  return {
    origin: new Matrix(rows, cols),
    offset: new Matrix(rows, cols),
    deviation: new Matrix(rows, cols),
  };
}

/** The standard deviation of each column over all classes; 0 where it is no more than the rounding of the values. */
export function overallDeviations(moments: Moments, classCount: Float64Array): Float64Array {
  const all = emptyMoments(1, moments.origin.cols);
  let before = 0;
  classCount.forEach((weight, c) => {
    pool([all, 0, before], [moments, c, weight]);
    before += weight;
  });
  return all.deviation.data.map((spread, j) =>
    spread > Number.EPSILON * Math.abs(all.origin.data[j]) ? spread : 0,
  );
}
