// log P(row | class) = constant − ½ Σ z², where z = (x − origin − offset) factor and the factor is 1 / σ.
import { Moment, SCORING_FIELDS } from '../../assembly/bayes/gaussian.js';
import { newFloats } from '../core/floats.js';
import { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { eachSparseRow, type SparseParts } from '../core/sparse.js';
import { batchRows, loadBatch } from '../core/transfer.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';
import { hypot, overallDeviations, type Moments } from './moments.js';
import type { ClassCounts, Likelihood } from './naive-bayes.js';

interface Densities {
  /** The kernels' table of each class. */
  tables: Float64Array;
  /** −Infinity for a class without rows. */
  constants: Float64Array;
}

/** Its inverse is still finite. */
const LEAST_DEVIATION = 2 ** -1022;
/** Up to this, the z² of a zero can be added and taken away again with little rounding. */
const NEAR = 1e4;

export function gaussianLikelihood(state: Moments & ClassCounts, varSmoothing: number): Likelihood {
  const { origin, offset, deviation, classCount } = state;
  const { cols } = origin;
  // Even without smoothing, no class is narrower than the rounding of its column.
  const smoothing = Math.max(Math.sqrt(varSmoothing), Number.EPSILON);
  const overall = overallDeviations(state, classCount);
  const tables = newFloats(classCount.length * SCORING_FIELDS * cols);
  const constants = classCount.map((weight, c) => {
    let constant = 0;
    for (let j = 0, at = c * SCORING_FIELDS * cols, cell = c * cols; j < cols; j++, at++, cell++) {
      if (weight === 0 || overall[j] === 0) continue;
      const sigma = Math.max(hypot(deviation.data[cell], smoothing * overall[j]), LEAST_DEVIATION);
      tables[at] = origin.data[cell];
      tables[at + Moment.offset * cols] = offset.data[cell];
      tables[at + Moment.factor * cols] = 1 / sigma;
      constant -= Math.log(sigma) + Math.log(2 * Math.PI) / 2;
    }
    return weight > 0 ? constant : -Infinity;
  });
  const densities = { tables, constants };
  let ofSparse: ((X: SparseParts) => Work<Matrix>) | undefined;
  return (X) =>
    X.sparse ? (ofSparse ??= sparseScorer(densities, cols))(X.sparse) : scoreDense(X, densities);
}

function scoreDense(X: Rows, { tables, constants }: Densities): Work<Matrix> {
  return withWorkspace(function* (ws) {
    const { rows, cols } = X;
    const classes = constants.length;
    const scores = new Matrix(rows, classes);
    const resident = ws.resident(tables, tables.byteLength, (address) => {
      ws.write(address, tables);
    });
    // The kernel takes rows in fours. What it makes of those past the end is never read.
    const batch = ws.block(4 * Math.ceil(batchRows(X) / 4), cols);
    const out = ws.floats(batch.rows * classes);
    for (let from = 0; from < rows; from += batch.rows) {
      if (from > 0) yield progress(from, rows);
      const count = Math.min(batch.rows, rows - from);
      loadBatch(ws, X, from, batch.rowRange(0, count));
      const extent = { count: Math.ceil(count / 4), cost: 8 * cols * classes };
      yield ws.each('classDistances', extent, batch.address, cols, resident, classes, out);
      finish(ws.heap, out >>> 3, count, constants, scores.data, from * classes);
    }
    return scores;
  });
}

function finish(
  heap: Float64Array,
  at: number,
  rows: number,
  constants: Float64Array,
  scores: Float64Array,
  to: number,
): void {
  for (let i = 0; i < rows; i++) {
    for (let c = 0; c < constants.length; c++) scores[to++] = constants[c] - heap[at++] / 2;
  }
}

/**
 * A row starts from the score of all zeros, and each stored value replaces its zero. A column in which zero is far
 * from the class is kept out of that start, and visited for each row; the class's rows nearly all store it anyway.
 */
function sparseScorer({ tables, constants }: Densities, cols: number): (X: SparseParts) => Work<Matrix> {
  const square = (c: number, j: number, value: number): number => {
    const at = c * SCORING_FIELDS * cols + j;
    return (
      ((value - tables[at] - tables[at + Moment.offset * cols]) * tables[at + Moment.factor * cols]) ** 2
    );
  };
  const far = Array.from(constants, (): number[] => []);
  const starts = constants.map((_, c) => {
    let sum = 0;
    for (let j = 0; j < cols; j++) {
      if (square(c, j, 0) > NEAR) far[c].push(j);
      else sum += square(c, j, 0);
    }
    return sum;
  });
  return function* (X) {
    const { data, indices, indptr } = X;
    const scores = new Matrix(X.rows, constants.length);
    yield* eachSparseRow(X, (i) => {
      const end = indptr[i + 1];
      for (let c = 0; c < constants.length; c++) {
        let sum = starts[c];
        let k = indptr[i];
        for (const j of far[c]) {
          while (k < end && indices[k] < j) k++;
          if (k === end || indices[k] > j) sum += square(c, j, 0);
        }
        for (k = indptr[i]; k < end; k++) {
          const zero = square(c, indices[k], 0);
          sum += square(c, indices[k], data[k]) - (zero > NEAR ? 0 : zero);
        }
        scores.data[i * constants.length + c] = constants[c] - sum / 2;
      }
    });
    return scores;
  };
}
