import type { FitOptions, Fitted, StateRules } from '../core/estimator.js';
import { readWeights } from '../core/floats.js';
import { largestOf, sumOf, upTo } from '../core/lists.js';
import { option } from '../core/options.js';
import { learnBatch } from '../core/partial-fit.js';
import { memberSeed, Random } from '../core/random.js';
import type { MatrixLike } from '../core/rows.js';
import { floats, integer, nonNegative, orNull } from '../core/rules.js';
import { refuseOptionsAsTarget, type TransformationData } from '../core/transformer.js';
import { progress, type Work } from '../runtime/work.js';
import {
  CentroidModel,
  centroidOptions,
  divide,
  reported,
  type CentroidOptions,
  type Centroids,
} from './centroids.js';
import { rowsAt, sampleOf, times, type Points } from './points.js';
import { draw, runningTotals } from './seeding.js';

export interface MiniBatchKMeansOptions extends CentroidOptions {
  /** The rows drawn for each step of `fit`. Default 1024. */
  batchSize: number;
  /** Stop after this many steps without a fall in the smoothed inertia of the batches; null never does. Default 10. */
  maxNoImprovement: number | null;
  /** The rows drawn to choose the first centres from, and at least 3 `nClusters`. Default null: 3 `batchSize`. */
  initSize: number | null;
  /** A centre that has won less than this share of the busiest one's rows starts again at a random row. Default 0.01. */
  reassignmentRatio: number;
}

/** What a step changes. */
interface Stream {
  centers: Float64Array;
  /** The weight of the rows that each centre has won. */
  counts: Float64Array;
  nSteps: number;
  /** Rows seen since idle centres were last looked for. */
  unreviewed: number;
}

type Learned = Centroids & Stream;

/**
 * k-means from small random batches (Sculley 2010): each centre is the running mean of the rows that it has won.
 * It ends with a little more inertia than `KMeans`, in less time on many rows, and can learn from a stream.
 *
 * @example
 * const model = new MiniBatchKMeans({ nClusters: 2 });
 * for (const batch of batches) model.partialFit(batch);
 */
export class MiniBatchKMeans extends CentroidModel<MiniBatchKMeansOptions, Learned> {
  static override readonly type = 'MiniBatchKMeans';

  constructor(options: Partial<MiniBatchKMeansOptions> = {}) {
    super(options, {
      ...centroidOptions(100),
      batchSize: option(integer(1), 1024),
      maxNoImprovement: option(orNull(integer(0)), 10),
      initSize: option(orNull(integer(1)), null),
      reassignmentRatio: option(nonNegative(), 0.01),
    });
  }

  /** The batches learned from. */
  get nSteps(): number {
    return this.state.nSteps;
  }

  /** Takes one step on these rows, which `labels` and `inertia` then describe. The first call needs `nClusters` rows. */
  partialFit(X: MatrixLike, y?: ArrayLike<unknown> | null, options?: FitOptions): this {
    refuseOptionsAsTarget('partialFit', y);
    learnBatch<Learned>(this, { X, options }, ({ X: rows, sampleWeight }, earlier) =>
      this.withPoints(
        rows,
        readWeights(sampleWeight, { owner: 'X', rows: rows.rows }),
        earlier?.centers ?? this.givenCenters(rows),
        (points, centers) => this.#resume(points, centers, earlier),
      ),
    );
    return this;
  }

  protected train({ X, weights }: TransformationData): Work<Learned> {
    return this.withPoints(X, weights, this.givenCenters(X), (points, given) => this.#fit(points, given));
  }

  protected stateRules(state: Fitted): StateRules<Learned> {
    return {
      ...this.centroidRules(state),
      counts: floats(this.options.nClusters, (count) => count >= 0 && count < Infinity),
      nSteps: integer(1),
      unreviewed: integer(0),
    };
  }

  *#fit(points: Points, given: Float64Array): Work<Learned> {
    const { ws, rows, weights } = points;
    const { maxIter, maxNoImprovement, randomState } = this.options;
    const batchSize = Math.min(rows, this.options.batchSize);
    const random = new Random(randomState);
    const drawRows = sampler(points, random);
    const stream = yield* this.#start(points, given, drawRows);
    const leastShift = yield* this.leastShift(points);
    const steps = Math.floor((maxIter * rows) / batchSize);
    const smoothing = Math.min(1, (2 * batchSize) / (rows + 1));
    let [smoothed, lowest, idleSteps, converged] = [0, Infinity, 0, false];
    while (!converged && stream.nSteps < steps) {
      const mark = ws.mark();
      const batch = drawRows(batchSize);
      const { inertia, shift } = yield* this.#step(batch, stream, random);
      ws.releaseTo(mark);
      yield progress(stream.nSteps, steps, reported(batch, inertia) / batchSize);
      // The first batch measures the start, which the smoothed inertia would be slow to forget.
      if (stream.nSteps === 1) continue;
      smoothed += (stream.nSteps === 2 ? 1 : smoothing) * (inertia - smoothed);
      idleSteps = smoothed < lowest ? 0 : idleSteps + 1;
      lowest = Math.min(lowest, smoothed);
      converged = shift <= leastShift || idleSteps >= (maxNoImprovement ?? Infinity);
    }
    // Each draw stands for a row of the mean weight, beside which `partialFit` will weigh later rows.
    const meanWeight = weights ? sumOf(weights) / rows / points.weightUnit : 1;
    stream.counts = times(stream.counts, meanWeight);
    const nIter = Math.ceil((stream.nSteps * batchSize) / rows);
    const [outcome, empty] = yield* conclude(points, stream);
    const learned = { ...outcome, nIter, converged };
    yield* this.review(learned, empty);
    return learned;
  }

  *#resume(points: Points, centers: Float64Array, earlier: Learned | null): Work<Learned> {
    const random = new Random(memberSeed(this.options.randomState, -1 - (earlier?.nSteps ?? 0)));
    const stream = earlier
      ? { centers, counts: earlier.counts.slice(), nSteps: earlier.nSteps, unreviewed: earlier.unreviewed }
      : yield* this.#start(points, centers, sampler(points, random));
    const { inertia } = yield* this.#step(points, stream, random);
    yield progress(1, 1, reported(points, inertia) / points.rows);
    const [learned] = yield* conclude(points, stream);
    return { ...learned, nIter: earlier?.nIter ?? 0, converged: false };
  }

  /** Each start is drawn from a sample of its own, and all are judged on one more. */
  *#start(points: Points, given: Float64Array, drawRows: (count: number) => Points): Work<Stream> {
    const { nClusters, batchSize, initSize } = this.options;
    const size = Math.max(initSize ?? 3 * batchSize, 3 * nClusters);
    const sample = (): Points => (size < points.rows ? drawRows(size) : points);
    const judge = sample();
    const { centers } = yield* this.bestStart(sample, given, 3, function* (centers, _, starts) {
      return { centers, inertia: starts > 1 ? (yield* divide(judge, centers)).inertia : 0 };
    });
    return { centers, counts: new Float64Array(nClusters), nSteps: 0, unreviewed: 0 };
  }

  /** Learns from a batch. The inertia is that before the step. */
  *#step(batch: Points, stream: Stream, random: Random): Work<{ inertia: number; shift: number }> {
    const { centers, counts } = stream;
    stream.nSteps++;
    stream.unreviewed += batch.rows;
    const isDue = counts.includes(0) || stream.unreviewed >= 10 * counts.length;
    const partition = yield* divide(batch, centers);
    const { inertia } = partition;
    const shift = partition.move(counts);
    if (isDue) this.#reassign(batch, stream, random);
    return { inertia, shift };
  }

  /** Moves the idlest centres to rows of the batch: at most one for every two rows. */
  #reassign(batch: Points, stream: Stream, random: Random): void {
    const { centers, counts } = stream;
    const { rows, cols, weights } = batch;
    stream.unreviewed = 0;
    const least = Math.min(1, this.options.reassignmentRatio) * largestOf(counts);
    const idleCount = counts.filter((count) => count < least).length;
    if (idleCount === 0) return;
    const byCount = upTo(counts.length).sort((a, b) => counts[a] - counts[b]);
    const places = random.shuffle(upTo(rows).filter((i) => weights?.[i] !== 0));
    const idle = byCount.slice(0, Math.min(idleCount, places.length >> 1));
    idle.forEach((c, i) => {
      centers.set(rowsAt(batch, [places[i]]), c * cols);
      counts[c] = counts[byCount[idle.length]];
    });
  }
}

/** Draws samples of the rows, by weight and with replacement. */
function sampler(points: Points, random: Random): (count: number) => Points {
  const { rows, weights } = points;
  const totals = weights && runningTotals(new Float64Array(rows), weights);
  return (count) =>
    sampleOf(
      points,
      totals ? draw(totals, count, random) : new Int32Array(count).map(() => random.below(rows)),
    );
}

function* conclude(
  points: Points,
  stream: Stream,
): Work<[outcome: Omit<Learned, 'nIter' | 'converged'>, empty: number]> {
  const { labels, inertia, empty } = yield* divide(points, stream.centers);
  const centers = times(stream.centers, 1 / points.unit);
  return [{ ...stream, centers, labels, inertia: reported(points, inertia) }, empty.length];
}
