// Exact neighbours among a table of points:
//
//   const index = new PointIndex(yield* keepPoints(X), { metric: 'minkowski', p: 2, algorithm: 'auto' });
//   yield* index.search(X, { radius }, (row, ids, distances, from, to) => { … });
//
// Queries go through a batch at a time, so memory does not grow with queries × points.
import { toMatrix } from '../core/batches.js';
import { Matrix } from '../core/matrix.js';
import type { Rows } from '../core/rows.js';
import { copySparse, type SparseParts } from '../core/sparse.js';
import { progress, type Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';
import { DensePoints, type Algorithm } from './dense.js';
import { metricOf, putReals, type Metric, type MetricOptions } from './metric.js';
import { lendResults, putSearch } from './searcher.js';
import { SparsePoints } from './sparse.js';

export type Points = Matrix | SparseParts;

export interface IndexOptions extends MetricOptions {
  /** How neighbours are found. It changes the speed, and never the answer. Default `'auto'`. */
  algorithm: Algorithm;
}

/** The `count` nearest points, at most all of them; or every point within `radius`, its edge included. */
export type Wanted = { count: number } | { radius: number; sorted?: boolean };

/**
 * Sees the neighbours of one query, as entries [from, to) of two arrays that are valid only during the call, which must
 * borrow no working memory. They are in order of distance, then of row, unless they lie in a radius and are not `sorted`.
 */
export type Visit = (row: number, ids: Int32Array, distances: Float64Array, from: number, to: number) => void;

/** The values of queries, and the neighbours, in one batch. */
const BATCH_VALUES = 2 ** 19;
const BATCH_ROWS = 8192;
/** The room for each query's neighbours in a radius, until more is seen to be needed. */
const FIRST_CAPACITY = 64;

/** A checked copy of a table, which stays sparse if it is. */
export function* keepPoints(table: Rows): Work<Points> {
  return table.sparse ? copySparse(table.sparse) : yield* toMatrix(table);
}

export class PointIndex {
  readonly #rows: number;
  readonly #metric: Metric;
  readonly #points: DensePoints | SparsePoints;

  /** The points must be finite and never change. Sparse ones need the cosine. */
  constructor(points: Points, options: IndexOptions) {
    this.#rows = points.rows;
    this.#metric = metricOf(options, points.cols);
    this.#points =
      points instanceof Matrix
        ? new DensePoints(points, this.#metric, options.algorithm)
        : new SparsePoints(points);
  }

  /** Does now what the first search would otherwise have to. */
  prepare(): Work<unknown> {
    return withWorkspace((ws) => this.#points.open(ws));
  }

  /** Shows `visit` the neighbours of each query, in the order of the queries. */
  search(queries: Rows, wanted: Wanted, visit: Visit): Work {
    const [points, metric, pointCount] = [this.#points, this.#metric, this.#rows];
    const { rows, cols, sparse } = queries;
    const byRadius = 'radius' in wanted;
    const width = sparse && points instanceof SparsePoints ? sparse.data.length / rows : cols;
    return withWorkspace(function* (ws) {
      const searcher = yield* points.open(ws);
      const reals = putReals(ws, metric, byRadius ? wanted.radius : Infinity);
      const mode = {
        reals,
        byRadius: Number(byRadius),
        sorts: Number(!byRadius || wanted.sorted === true),
        queries: 0,
      };
      let capacity = byRadius ? pointCount : wanted.count;
      if (byRadius && wanted.radius < Infinity && capacity > 4 * FIRST_CAPACITY) capacity = FIRST_CAPACITY;
      for (let from = 0; from < rows;) {
        const mark = ws.mark();
        // A batch that runs out of room is searched again, so the first is kept short.
        const most = byRadius ? 256 + from : BATCH_ROWS;
        const height = Math.min(
          rows - from,
          most,
          BATCH_ROWS,
          Math.ceil(BATCH_VALUES / Math.max(width, capacity)),
        );
        mode.queries = searcher.load(queries, from, from + height);
        const results = lendResults(ws, height, capacity);
        yield* searcher.run(putSearch(ws, searcher.points, mode, results), height);
        const { heap, ints } = ws;
        const counts = results.counts / 4;
        let longest = 0;
        for (let i = 0; i < height; i++) longest = Math.max(longest, ints[counts + i]);
        if (longest <= capacity) {
          const ids = ints.subarray(results.found / 4, results.found / 4 + height * capacity);
          const distances = heap.subarray(results.distances / 8, results.distances / 8 + height * capacity);
          for (let i = 0; i < height; i++)
            visit(from + i, ids, distances, i * capacity, i * capacity + ints[counts + i]);
          from += height;
        }
        if (byRadius) capacity = Math.min(pointCount, Math.max(2 * longest, Math.ceil(0.9 * capacity)));
        ws.releaseTo(mark);
        yield progress(from, rows);
      }
    });
  }
}
