// Scores of how much each column, on its own, tells of y. A constant column scores 0.
import { inBatches } from '../core/batches.js';
import { placeIn } from '../core/entries.js';
import { toFiniteFloats } from '../core/floats.js';
import { encodeLabels } from '../core/labels.js';
import { readColumn, readList, type Rows } from '../core/rows.js';
import { eachSparseRow } from '../core/sparse.js';
import { batchRows } from '../core/transfer.js';
import { InputError } from '../runtime/errors.js';
import type { Work } from '../runtime/work.js';
import { classSizes } from './deal.js';
import { momentsOf, productsWith, type Grouping, type Moments } from './moments.js';
import { chiSquaredTail, fTail } from './tails.js';

export interface FeatureScores {
  scores: Float64Array;
  /** The chance of so high a score from a column that has nothing to do with y; null where the score has none. */
  pValues: Float64Array | null;
}

function classesOf(X: Rows, y: unknown): Grouping {
  const labels = encodeLabels('y', readList('y', y, { owner: 'X', rows: X.rows }));
  const sizes = classSizes(labels);
  if (sizes.length > 1 && sizes.length < X.rows) return { sizes, codes: labels.codes };
  throw new InputError(
    `y has ${sizes.length > 1 ? 'no class with two rows' : 'only one class'}, so columns cannot be scored by class. For a quantity, use scoreFunc 'fRegression'.`,
  );
}

/** A column's mean, and its sums of squares between the classes and within them. */
function analyse(
  { mean, squares, scale }: Moments,
  sizes: number[],
  col: number,
): Record<'center' | 'between' | 'within', number> {
  let [rows, center, between, within] = [0, 0, 0, 0];
  for (let code = 0, at = col; code < sizes.length; code++, at += scale.length) {
    const step = mean[at] - center;
    rows += sizes[code];
    center += step * (sizes[code] / rows);
    between += sizes[code] * step * (mean[at] - center);
    within += squares[at];
  }
  return { center, between, within };
}

function fTest(ratios: Float64Array, between: number, within: number): FeatureScores {
  const scores = ratios.map((ratio) => (ratio * within) / between || 0);
  return { scores, pValues: scores.map((f) => fTail(f, between, within)) };
}

/** One-way analysis of variance: the spread between the means of the classes, over that within them. */
export function* fClassif(X: Rows, y: unknown): Work<FeatureScores> {
  const grouping = classesOf(X, y);
  const { sizes } = grouping;
  const moments = yield* momentsOf(X, grouping);
  const ratios = moments.scale.map((_, col) => {
    const { between, within } = analyse(moments, sizes, col);
    return between / within;
  });
  return fTest(ratios, sizes.length - 1, X.rows - sizes.length);
}

/** The F statistic of a straight line through each column: r² / (1 − r²) · (rows − 2). */
export function* fRegression(X: Rows, y: unknown): Work<FeatureScores> {
  const column = readColumn('y', y, { owner: 'X', rows: X.rows });
  if (X.rows < 3) throw new InputError('fRegression needs at least 3 rows.');
  const sizes = [X.rows];
  const own = yield* momentsOf(column, { sizes });
  const length = Math.sqrt(own.squares[0]) || 1;
  const target = toFiniteFloats(column).map(
    (value) => (value * own.scale[0] - own.origin[0] - own.mean[0]) / length,
  );
  const moments = yield* momentsOf(X, { sizes });
  const { squares } = moments;
  const ratios = (yield* productsWith(X, moments, target)).map((product, col) =>
    squares[col] > 0 ? product ** 2 / Math.max(0, squares[col] - product ** 2) : 0,
  );
  return fTest(ratios, 1, X.rows - 2);
}

function* refuseNegatives(X: Rows): Work {
  const { sparse, cols } = X;
  const refuse = (row: number, col: number): never => {
    throw new InputError(
      `${placeIn('X', row, col)} is negative, and chi2 takes counts. Use scoreFunc 'fClassif'.`,
    );
  };
  yield* sparse
    ? eachSparseRow(sparse, (row) => {
        for (let k = sparse.indptr[row]; k < sparse.indptr[row + 1]; k++)
          if (sparse.data[k] < 0) refuse(row, sparse.indices[k]);
      })
    : inBatches(X, batchRows(X), (values, from) => {
        for (let at = 0; at < values.length; at++)
          if (values[at] < 0) refuse(from + Math.floor(at / cols), at % cols);
      });
}

/** Pearson's statistic: each class's total of a column of counts, against its share of the rows. */
export function* chi2(X: Rows, y: unknown): Work<FeatureScores> {
  const grouping = classesOf(X, y);
  const { sizes } = grouping;
  const moments = yield* momentsOf(X, grouping);
  if (moments.hasNegatives) yield* refuseNegatives(X);
  const scores = moments.scale.map((scale, col) => {
    const { center, between } = analyse(moments, sizes, col);
    return between / (moments.origin[col] + center) / scale || 0;
  });
  return { scores, pValues: scores.map((score) => chiSquaredTail(score, sizes.length - 1)) };
}
