import { Estimator, type FitOptions, type Fitted, type StateRules, type Traits } from '../core/estimator.js';
import { readWeights } from '../core/floats.js';
import { option } from '../core/options.js';
import { readRows, type MatrixLike } from '../core/rows.js';
import { areIntsWithin, integer, oneOf, positive, rule } from '../core/rules.js';
import { takeRows } from '../core/take-rows.js';
import { refuseOptionsAsTarget } from '../core/transformer.js';
import { checkSparseMetric, metricOptions } from '../distance/metric.js';
import { keepPoints, PointIndex, type IndexOptions, type Visit } from '../distance/point-index.js';
import { progress, withoutProgress, type Work } from '../runtime/work.js';
import { DenseRegions } from './dense-regions.js';

export interface DBSCANOptions extends IndexOptions {
  /** The greatest distance between neighbours. It must suit the scale of the data. Default 0.5. */
  eps: number;
  /** The neighbours, or their weight, that make a row a core row. The row itself is one. Default 5. */
  minSamples: number;
}

interface Learned extends Fitted {
  labels: Int32Array;
  coreSampleIndices: Int32Array;
}

/** Rows searched at a time. */
const FIRST_ROWS = 256;
const LATER_ROWS = 8192;

/**
 * Clusters of any shape, as regions of high density (Ester, Kriegel, Sander and Xu 1996). Core rows within `eps` of
 * one another share a cluster. Any other row joins the first cluster that has a core row within `eps`, or is noise.
 *
 * @example
 * new DBSCAN({ eps: 1, minSamples: 2 }).fitPredict([[0], [1], [5], [9], [10]]); // 0, 0, -1, 1, 1
 */
export class DBSCAN extends Estimator<DBSCANOptions, Learned> {
  static override readonly type = 'DBSCAN';

  constructor(options: Partial<DBSCANOptions> = {}) {
    super(options, {
      eps: option(positive(), 0.5),
      minSamples: option(integer(1), 5),
      ...metricOptions(),
      algorithm: option(oneOf('auto', 'brute', 'kdTree'), 'auto'),
    });
  }

  /** @internal */
  override get traits(): Traits {
    return { weights: true, sparse: true };
  }

  /** The cluster of each training row, or -1 for noise. Clusters are numbered in the order of their first core rows. */
  get labels(): Int32Array {
    return this.state.labels.slice();
  }

  /** The core rows, in order. */
  get coreSampleIndices(): Int32Array {
    return this.state.coreSampleIndices.slice();
  }

  /** Clusters the rows of X, afresh; y is ignored. A fit that fails leaves the model as it was. */
  fit(X: MatrixLike, y?: ArrayLike<unknown> | null, options?: FitOptions): this {
    return this.fitNow(X, y, options);
  }

  /** `fit`, with the event loop kept alive. Leave X unchanged until it settles. */
  fitAsync(X: MatrixLike, y?: ArrayLike<unknown> | null, options?: FitOptions): Promise<this> {
    return this.fitLater(X, y, options);
  }

  /** `fit`, then `labels`. */
  fitPredict(X: MatrixLike, y?: ArrayLike<unknown> | null, options?: FitOptions): Int32Array {
    return this.fit(X, y, options).labels;
  }

  /** No neighbours are kept: one search links the core rows, and a second places the rows on their borders. */
  protected *learn(input: unknown, y: unknown, sampleWeight: unknown): Work<Learned> {
    refuseOptionsAsTarget('fit', y);
    const { eps, minSamples } = this.options;
    const X = readRows('X', input, this.traits);
    checkSparseMetric('X', X, this.options);
    const weights = readWeights(sampleWeight, { owner: 'X', rows: X.rows });
    const points = yield* keepPoints(X);
    const table = readRows('X', points, this.traits);
    const index = new PointIndex(points, this.options);
    const regions = new DenseRegions(X.rows);
    function* around(rows: number[], visit: Visit): Work {
      if (rows.length === 0) return;
      const queries = readRows('X', takeRows(table, rows), { sparse: true });
      yield* withoutProgress(index.search(queries, { radius: eps }, visit));
    }
    // The duplicates of a core row need no search of their own, which would take time in the square of their number.
    for (let next = 0, most = FIRST_ROWS; next < X.rows; most = LATER_ROWS) {
      const open: number[] = [];
      for (; next < X.rows && open.length < most; next++) if (!regions.isCore(next)) open.push(next);
      yield* around(open, (i, ids, distances, from, to) => {
        const row = open[i];
        // A row is its own neighbour, even where the cosine puts a row of zeros at a distance from itself.
        let weight = weights?.[row] ?? 1;
        for (let k = from; k < to && weight < minSamples; k++)
          if (ids[k] !== row) weight += weights?.[ids[k]] ?? 1;
        if (weight >= minSamples && !regions.isCore(row)) regions.addCore(row, ids, distances, from, to);
      });
      yield progress(next, X.rows);
    }
    const { labels, cores, borders } = regions.label();
    const coreLabels = labels.slice();
    yield* around(borders, (i, ids, _, from, to) => {
      let first = Infinity;
      for (let k = from; k < to; k++)
        if (coreLabels[ids[k]] >= 0) first = Math.min(first, coreLabels[ids[k]]);
      labels[borders[i]] = first;
    });
    return { nFeaturesIn: X.cols, labels, coreSampleIndices: Int32Array.from(cores) };
  }

  protected stateRules({ labels }: Learned): StateRules<Omit<Learned, keyof Fitted>> {
    return {
      labels: rule(
        'an Int32Array of clusters, or -1',
        (value) => value instanceof Int32Array && areIntsWithin(value, -1, value.length),
      ),
      coreSampleIndices: rule(
        'an Int32Array of rows that have a cluster',
        (value) => value instanceof Int32Array && value.every((row) => labels[row] >= 0),
      ),
    };
  }
}
