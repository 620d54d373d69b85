// The training rows that a neighbours model remembers, and the index that is built over them and never saved.
import { counted, isRecord } from '../core/describe.js';
import type { Fitted, Traits } from '../core/estimator.js';
import { matrixOf, Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { rule, type Rule } from '../core/rules.js';
import { checkSparse } from '../core/sparse.js';
import { checkSparseMetric } from '../distance/metric.js';
import { keepPoints, PointIndex, type Points, type Visit, type Wanted } from '../distance/point-index.js';
import { InputError } from '../runtime/errors.js';
import { progress, type Work } from '../runtime/work.js';
import type { SearchOptions } from './options.js';

export interface Remembered {
  points: Points;
}

export const NEIGHBOR_TRAITS: Traits = { weights: false, sparse: true };

const indexes = /* @__PURE__ */ new WeakMap<Points, PointIndex>();

function indexOver(points: Points, options: SearchOptions): PointIndex {
  const index = indexes.get(points) ?? new PointIndex(points, options);
  indexes.set(points, index);
  return index;
}

export function* remember(X: Rows, options: SearchOptions): Work<Points> {
  checkSparseMetric('X', X, options);
  const points = yield* keepPoints(X);
  yield* indexOver(points, options).prepare();
  yield progress(1, 1);
  return points;
}

export function search(points: Points, options: SearchOptions, X: Rows, wanted: Wanted, visit: Visit): Work {
  checkSparseMetric('X', X, options);
  return indexOver(points, options).search(X, wanted, visit);
}

export function checkEnoughRows(nNeighbors: number, rows: number, kind = 'training row'): void {
  if (nNeighbors <= rows) return;
  throw new InputError(
    `nNeighbors is ${nNeighbors}, but there ${rows === 1 ? 'is' : 'are'} only ${counted(rows, kind)}. Ask for fewer neighbours.`,
  );
}

/** Saved points must be at least `least` rows. */
export function pointsRule({ nFeaturesIn }: Fitted, { metric }: SearchOptions, least: number): Rule<Points> {
  return rule(
    `a table of finite numbers with ${counted(least, 'row')} or more, and nFeaturesIn columns`,
    (value) => {
      if (value instanceof Matrix)
        return value.rows >= least && matrixOf(value.rows, nFeaturesIn).accepts(value);
      if (!isRecord(value) || metric !== 'cosine') return false;
      const { rows, cols, data, indices, indptr } = checkSparse(
        'The saved model is damaged: its table',
        value,
      );
      return (
        rows >= least &&
        cols === nFeaturesIn &&
        data === value.data &&
        indices === value.indices &&
        indptr === value.indptr
      );
    },
  );
}
