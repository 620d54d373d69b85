// What KMeans and MiniBatchKMeans share: a model that is a set of centres.
import { counted, isList, isRecord } from '../core/describe.js';
import {
  checkSupervision,
  type FitOptions,
  type Fitted,
  type StateRules,
  type Traits,
} from '../core/estimator.js';
import { toFiniteFloats } from '../core/floats.js';
import { largestOf } from '../core/lists.js';
import { Matrix } from '../core/matrix.js';
import { option, type OptionSpec } from '../core/options.js';
import { memberSeed, Random, randomState } from '../core/random.js';
import { readRows, type MatrixLike, type Rows } from '../core/rows.js';
import {
  areIntsWithin,
  boolean,
  either,
  floats,
  integer,
  nonNegative,
  notBelowZero,
  oneOf,
  rule,
} from '../core/rules.js';
import { readScoreWeights, type ScoreOptions } from '../core/scores.js';
import { unload } from '../core/transfer.js';
import { MatrixTransformer, refuseOptionsAsTarget } from '../core/transformer.js';
import { Block } from '../runtime/block.js';
import { InputError } from '../runtime/errors.js';
import { complete, completeAsync, warning, type Supervision, type Work } from '../runtime/work.js';
import { withWorkspace } from '../runtime/workspace.js';
import { Partition } from './partition.js';
import { loadPoints, measure, times, type Points } from './points.js';
import { screen } from './screen.js';
import { seed } from './seeding.js';

export interface CentroidOptions {
  /** Default 8. */
  nClusters: number;
  /** How the first centres are drawn from the rows, or those centres themselves. Default `'k-means++'`. */
  init: 'k-means++' | 'random' | MatrixLike;
  /** How many starts are tried. Given centres are one start. Default `'auto'`: several if `init` is `'random'`, else 1. */
  nInit: number | 'auto';
  /** The most passes over the rows. */
  maxIter: number;
  /** Stop once the squared moves of the centres add up to at most this share of a column's mean variance. Default 0. */
  tol: number;
  randomState: number;
}

export interface Centroids {
  /** Row by row. */
  centers: Float64Array;
  labels: Int32Array;
  inertia: number;
  nIter: number;
  converged: boolean;
}

export function centroidOptions(maxIter: number): OptionSpec<CentroidOptions> {
  return {
    nClusters: option(integer(1), 8),
    init: option(
      either(oneOf('k-means++', 'random'), rule<MatrixLike>('a table of centres', isList)),
      'k-means++',
    ),
    nInit: option(either(integer(1, 100_000), oneOf('auto')), 'auto'),
    maxIter: option(integer(1), maxIter),
    tol: option(nonNegative(), 0),
    randomState: randomState(),
  };
}

function readInit(init: unknown): Matrix {
  const table = readRows('init', init);
  return new Matrix(table.rows, table.cols, toFiniteFloats(table));
}

/** Centres in any form become lists, which options keep a frozen copy of. */
function withListedInit<Options extends Partial<CentroidOptions>>(given: Options): Options {
  if (!isRecord(given) || typeof given.init !== 'object') return given;
  return { ...given, init: readInit(given.init).toArray() };
}

/**
 * The rows, each in the cluster of its nearest centre.
 * @internal
 */
export function* divide(points: Points, centers: Float64Array): Work<Partition> {
  const partition = new Partition(points, centers);
  yield* partition.assign();
  yield* partition.tally();
  return partition;
}

/**
 * An inertia in the units of the input.
 * @internal
 */
export function reported({ unit, weightUnit }: Points, inertia: number): number {
  return inertia / weightUnit / unit / unit;
}

/** A model whose clusters are the rows nearest to each of its centres. */
export abstract class CentroidModel<
  Options extends CentroidOptions = CentroidOptions,
  Learned extends Centroids = Centroids,
> extends MatrixTransformer<Options, Learned> {
  protected constructor(given: Partial<Options>, spec: OptionSpec<Options>) {
    super(withListedInit(given), spec);
    const { init, nClusters } = this.options;
    if (isList(init) && init.length !== nClusters)
      throw new InputError(
        `${this.type}: init has ${counted(init.length, 'row')}, but nClusters is ${nClusters}. They must match.`,
      );
  }

  /** @internal */
  override get traits(): Traits {
    return { weights: true, sparse: true };
  }

  /** A row for each cluster. */
  get clusterCenters(): Matrix {
    return new Matrix(this.options.nClusters, this.nFeaturesIn, this.state.centers.slice());
  }

  /** The cluster of each training row. */
  get labels(): Int32Array {
    return this.state.labels.slice();
  }

  /** The weighted sum of the squared distances from the training rows to their centres. */
  get inertia(): number {
    return this.state.inertia;
  }

  /** The passes made over the rows. */
  get nIter(): number {
    return this.state.nIter;
  }

  /** False if `maxIter` ended the fit. */
  get converged(): boolean {
    return this.state.converged;
  }

  /** The nearest centre to each row; the first among equals. */
  predict(X: MatrixLike): Int32Array {
    return complete(this.predicting(X));
  }

  /** `predict`, with the event loop kept alive. */
  async predictAsync(X: MatrixLike, options?: Supervision): Promise<Int32Array> {
    return completeAsync(this.predicting(X), checkSupervision('predictAsync', options));
  }

  /** `fit`, then `labels`. */
  fitPredict(X: MatrixLike, y?: ArrayLike<unknown> | null, options?: FitOptions): Int32Array {
    return this.fit(X, y, options).labels;
  }

  /** Minus the inertia of X, so that higher is better. y is ignored. */
  score(X: MatrixLike, y?: ArrayLike<unknown> | null, options: ScoreOptions = {}): number {
    refuseOptionsAsTarget('score', y);
    const rows = this.rowsLikeTraining(X);
    const weights = readScoreWeights('score', options, { owner: 'X', rows: rows.rows });
    return complete(
      this.withPoints(rows, weights, this.state.centers, function* (points, centers) {
        return 0 - reported(points, (yield* divide(points, centers)).inertia);
      }),
    );
  }

  /** @internal A prediction, as work that an outer estimator can delegate to. */
  predicting(X: unknown): Work<Int32Array> {
    return this.withPoints(this.rowsLikeTraining(X), null, this.state.centers, function* (points, centers) {
      const partition = new Partition(points, centers);
      yield* partition.assign();
      return partition.labels;
    });
  }

  /** The distance from each row to each centre. */
  protected apply(X: Rows, { centers }: Learned): Work<Matrix> {
    return withWorkspace(function* (ws) {
      const points = yield* loadPoints(ws, X, null, largestOf(centers));
      const distances = ws.block(X.rows, centers.length / X.cols);
      const { address, rows, cols } = distances;
      yield* measure(points, times(centers, points.unit), address);
      if (points.unit !== 1) ws.kernels.scale(1 / points.unit, address, address, rows * cols);
      return yield* unload(ws, distances);
    });
  }

  protected nameColumns(): string[] {
    return Array.from({ length: this.options.nClusters }, (_, c) => `${this.type.toLowerCase()}${c}`);
  }

  /** @internal Lends `body` the rows, and a copy of `centers` in their unit. */
  protected withPoints<Result>(
    X: Rows,
    weights: Float64Array | null,
    centers: Float64Array,
    body: (points: Points, centers: Float64Array) => Work<Result>,
  ): Work<Result> {
    return withWorkspace(function* (ws) {
      const points = yield* loadPoints(ws, X, weights, largestOf(centers));
      if (!X.sparse)
        Object.assign(points.fields, yield* screen(ws, new Block(points.fields.values, X.rows, X.cols)));
      return yield* body(points, times(centers, points.unit));
    });
  }

  /** Checks that a fit can start on X. Returns the centres in `init`, which are none if it names a method. */
  protected givenCenters({ rows, cols }: Rows): Float64Array {
    const { init, nClusters } = this.options;
    if (rows < nClusters)
      throw new InputError(
        `${this.type}: nClusters is ${nClusters}, but X has only ${counted(rows, 'row')}. Lower nClusters.`,
      );
    if (typeof init === 'string') return new Float64Array(0);
    const given = readInit(init);
    if (given.cols === cols) return given.data;
    throw new InputError(
      `${this.type}: init has ${counted(given.cols, 'column')}, but X has ${cols}. They must match.`,
    );
  }

  /** @internal Tries each start, and returns the attempt of least inertia. `points` gives the rows to draw from. */
  protected *bestStart<Attempt extends { inertia: number }>(
    points: () => Points,
    given: Float64Array,
    randomStarts: number,
    attempt: (centers: Float64Array, start: number, starts: number) => Work<Attempt>,
  ): Work<Attempt> {
    const { init, nInit, nClusters, randomState }: CentroidOptions = this.options;
    if (typeof init !== 'string') return yield* attempt(given, 0, 1);
    const starts = nInit !== 'auto' ? nInit : init === 'random' ? randomStarts : 1;
    let best: Attempt | undefined;
    for (let start = 0; start < starts; start++) {
      const source = points();
      const mark = source.ws.mark();
      const centers = yield* seed(source, nClusters, init, new Random(memberSeed(randomState, start)));
      const outcome = yield* attempt(centers, start, starts);
      source.ws.releaseTo(mark);
      // Starts that end in the same clusters differ by rounding alone, which must not choose between them.
      if (!best || outcome.inertia < best.inertia * (1 - 1e-12)) best = outcome;
    }
    return best as Attempt;
  }

  /** @internal The sum of squared moves at which `tol` ends a fit. */
  protected *leastShift(points: Points): Work<number> {
    const { tol } = this.options;
    if (tol === 0) return -1;
    const { ws, cols } = points;
    const mark = ws.mark();
    const whole = yield* divide(points, new Float64Array(cols));
    const weight = Float64Array.of(0);
    whole.move(weight);
    const variance = whole.inertia / (weight[0] * points.weightUnit) / cols;
    ws.releaseTo(mark);
    return tol * variance;
  }

  /** Warns of what a finished fit leaves to be desired. */
  protected *review({ converged, nIter }: Centroids, empty: number): Work {
    const { nClusters, tol } = this.options;
    if (!converged && tol > 0)
      yield warning(
        'not-converged',
        `${this.type} had not converged after ${counted(nIter, 'iteration')}. Raise maxIter or tol.`,
      );
    if (empty > 0)
      yield warning(
        'empty-clusters',
        `${this.type} filled only ${nClusters - empty} of ${nClusters} clusters. X may have too few distinct rows: lower nClusters.`,
      );
  }

  protected centroidRules({ nFeaturesIn }: Fitted): StateRules<Centroids> {
    const { nClusters } = this.options;
    return {
      centers: floats(nClusters * nFeaturesIn),
      labels: rule(`an Int32Array of clusters below ${nClusters}`, (value) =>
        areIntsWithin(value, 0, nClusters),
      ),
      inertia: notBelowZero(),
      nIter: integer(0),
      converged: boolean(),
    };
  }
}
