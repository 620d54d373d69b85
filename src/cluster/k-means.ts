import type { Fitted, StateRules } from '../core/estimator.js';
import type { TransformationData } from '../core/transformer.js';
import { progress, type Step, type Work } from '../runtime/work.js';
import {
  CentroidModel,
  centroidOptions,
  divide,
  reported,
  type CentroidOptions,
  type Centroids,
} from './centroids.js';
import type { Partition } from './partition.js';
import { times, type Points } from './points.js';

export type KMeansOptions = CentroidOptions;

/**
 * Finds `nClusters` centres that make the inertia, Σ w ‖x − nearest centre‖², small. Lloyd's algorithm gives each
 * row to its nearest centre and moves each centre to the mean of its rows, until no row changes cluster.
 *
 * @example
 * new KMeans({ nClusters: 2 }).fit([[0], [1], [10], [11]]).inertia; // 1
 */
export class KMeans extends CentroidModel {
  static override readonly type = 'KMeans';

  constructor(options: Partial<KMeansOptions> = {}) {
    super(options, centroidOptions(300));
  }

  protected train({ X, weights }: TransformationData): Work<Centroids> {
    return this.withPoints(X, weights, this.givenCenters(X), (points, given) => this.#fit(points, given));
  }

  protected stateRules(state: Fitted): StateRules<Centroids> {
    return this.centroidRules(state);
  }

  *#fit(points: Points, given: Float64Array): Work<Centroids> {
    const { maxIter } = this.options;
    const leastShift = yield* this.leastShift(points);
    const { empty, ...best } = yield* this.bestStart(
      () => points,
      given,
      10,
      function* (centers, start, starts) {
        const partition = yield* divide(points, centers);
        const report = (step: number): Step =>
          progress(start * maxIter + step, starts * maxIter, reported(points, partition.inertia));
        const ending = yield* lloyd(partition, maxIter, leastShift, report);
        const { labels, inertia, empty } = partition;
        return { centers, labels, inertia, ...ending, empty: empty.length };
      },
    );
    yield* this.review(best, empty);
    return {
      ...best,
      centers: times(best.centers, 1 / points.unit),
      inertia: reported(points, best.inertia),
    };
  }
}

/** The labels end as those of the last centres. As in scikit-learn, the pass that finds no change is counted. */
function* lloyd(
  partition: Partition,
  maxIter: number,
  leastShift: number,
  report: (step: number) => Step,
): Work<Pick<Centroids, 'nIter' | 'converged'>> {
  for (let nIter = 1; ; nIter++) {
    yield* partition.refill();
    const shift = partition.move();
    yield* partition.assign();
    const hasChanged = yield* partition.tally();
    yield report(nIter);
    const isStill = shift === 0 || shift <= leastShift;
    const converged = (isStill || !hasChanged) && (partition.empty.length === 0 || partition.inertia === 0);
    if (converged && !isStill && nIter < maxIter) return { nIter: nIter + 1, converged };
    if (converged || nIter === maxIter) return { nIter, converged };
  }
}
