import { padded } from '../../assembly/distance/block.js';
import { Measure } from '../../assembly/distance/measure.js';
import { COSINE } from '../../assembly/distance/search.js';
import { counted, isList, isRecord } from '../core/describe.js';
import { Matrix } from '../core/matrix.js';
import { resolveOptions } from '../core/options.js';
import { readRows, type MatrixLike, type Rows } from '../core/rows.js';
import { Block } from '../runtime/block.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import { InputError } from '../runtime/errors.js';
import { complete, type Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';
import { pack } from './block.js';
import { loadRows } from './dense.js';
import { checkSparseMetric, metricOf, metricOptions, putReals, type MetricOptions } from './metric.js';
import { PointIndex } from './point-index.js';
import { putSearch } from './searcher.js';

/** Distances worked out at a time, 2 MiB: they are copied out while still in cache. */
const BATCH_VALUES = 2 ** 18;
/** From this width on, fetching a distance from across the diagonal is quicker than measuring it. */
const MIRRORED_COLUMNS = 64;

/**
 * The distance from each row of X to each row of Y, or of X itself. Distances come from direct differences, so they
 * are exact on columns with a large offset, such as timestamps. With `metric: 'cosine'` either table may be a `CsrMatrix`.
 *
 * @example
 * pairwiseDistances([[0, 0], [3, 4]]).toArray(); // [[0, 5], [5, 0]]
 * pairwiseDistances([[0, 0]], [[3, 4]], { metric: 'manhattan' }).toArray(); // [[7]]
 */
export function pairwiseDistances(X: MatrixLike, options?: Partial<MetricOptions>): Matrix;
export function pairwiseDistances(
  X: MatrixLike,
  Y: MatrixLike | null | undefined,
  options?: Partial<MetricOptions>,
): Matrix;
export function pairwiseDistances(X: MatrixLike, second?: unknown, third?: unknown): Matrix {
  const skipsY = third === undefined && isRecord(second) && !isList(second) && !('data' in second);
  const Y = skipsY ? null : second;
  const options = resolveOptions('pairwiseDistances', (skipsY ? second : third) ?? {}, metricOptions());
  const read = (name: string, input: unknown): Rows => {
    const table = readRows(name, input, { sparse: true });
    checkSparseMetric(name, table, options);
    return table;
  };
  const queries = read('X', X);
  const points = Y === undefined || Y === null ? queries : read('Y', Y);
  if (points.cols !== queries.cols)
    throw new InputError(
      `X has ${counted(queries.cols, 'column')}, but Y has ${points.cols}. They must match.`,
    );
  const out = new Matrix(queries.rows, points.rows);
  const { data, cols: count } = out;
  const mirrors = points === queries && points.cols >= MIRRORED_COLUMNS;
  const visit = (row: number, distances: Float64Array): void => {
    data.set(distances, row * count);
    // By the cosine, a row of zeros is otherwise at distance 1 from itself.
    if (points === queries) data[row * count + row] = 0;
    if (mirrors) for (let j = 0; j < row; j++) data[row * count + j] = data[j * count + row];
  };
  complete(eachRowOfDistances(queries, points, options, visit, mirrors));
  return out;
}

/**
 * Shows `visit` the distances from each query to every point, which last only for the call. With `isTriangle`, only
 * those to the points after the query's own row are sure to be there.
 */
export function eachRowOfDistances(
  queries: Rows,
  points: Rows,
  options: MetricOptions,
  visit: (row: number, distances: Float64Array) => void,
  isTriangle = false,
): Work {
  const { rows: count, cols, sparse } = points;
  // A sparse search meets the points in order, and an endless radius takes them all.
  if (sparse)
    return new PointIndex(sparse, { ...options, algorithm: 'auto' }).search(
      queries,
      { radius: Infinity },
      (row, _, distances, from, to) => {
        visit(row, distances.subarray(from, to));
      },
    );
  return withWorkspace(function* (ws) {
    const metric = metricOf(options, cols);
    const measure = metric.power === COSINE ? Measure.products : metric.measure;
    const panels = yield* pack(ws, new Block(loadRows(ws, points, 0, count, metric), count, cols));
    const capacity = padded(count);
    // Wide rows go in short batches, which follow a triangle closely.
    const height = Math.min(
      queries.rows,
      Math.ceil(BATCH_VALUES / Math.max(capacity, 8 * cols) / 8 / ws.threads) * 8 * ws.threads,
    );
    const distances = ws.floats(height * capacity);
    const fields = { measure, cols, reals: putReals(ws, metric), capacity };
    for (let from = 0; from < queries.rows; from += height) {
      const mark = ws.mark();
      const to = Math.min(queries.rows, from + height);
      const first = isTriangle ? from : 0;
      const search = putSearch(ws, fields, {
        queries: loadRows(ws, queries, from, to, metric),
        count: count - first,
        panels: panels.address + 8 * first * cols,
        distances: distances + 8 * first,
      });
      yield* ws
        .using(distanceKit)
        .eachWithScratch(
          'distanceRows',
          { count: to - from, cost: (count - first) * (cols + 10), least: 8 },
          cols,
          search,
        );
      for (let i = from, at = distances / 8; i < to; i++, at += capacity)
        visit(i, ws.heap.subarray(at, at + count));
      ws.releaseTo(mark);
    }
  });
}
