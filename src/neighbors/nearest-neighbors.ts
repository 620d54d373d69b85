import { Estimator, type FitOptions, type Fitted, type StateRules, type Traits } from '../core/estimator.js';
import { option } from '../core/options.js';
import { readRows, type MatrixLike } from '../core/rows.js';
import { notBelowZero } from '../core/rules.js';
import type { Work } from '../runtime/work.js';
import { NEIGHBOR_TRAITS, pointsRule, remember, type Remembered } from './memory.js';
import { searchOptions, type NearestNeighborsOptions } from './options.js';
import { nearest, within, type Neighbors, type RadiusNeighbors } from './queries.js';

/**
 * Finds the rows of a table that lie nearest to others, exactly: a given number of them, or all within a radius.
 *
 * @example
 * new NearestNeighbors({ nNeighbors: 2 }).fit([[0], [4], [5]]).kneighbors([[6]]).indices.data; // Int32Array [2, 1]
 */
export class NearestNeighbors extends Estimator<NearestNeighborsOptions, Remembered & Fitted> {
  static override readonly type: string = 'NearestNeighbors';

  constructor(options: Partial<NearestNeighborsOptions> = {}) {
    super(options, { ...searchOptions(), radius: option(notBelowZero(), 1) });
  }

  /** @internal */
  override get traits(): Traits {
    return NEIGHBOR_TRAITS;
  }

  /** The number of training rows. */
  get nSamplesFit(): number {
    return this.state.points.rows;
  }

  /** Remembers the rows of X, afresh; y is ignored. A fit that fails leaves the model as it was. */
  fit(X: MatrixLike, y?: ArrayLike<unknown> | null, options?: FitOptions): this {
    return this.fitNow(X, y, options);
  }

  /** `fit`, with the event loop kept alive. Leave X unchanged until it settles. */
  fitAsync(X: MatrixLike, y?: ArrayLike<unknown> | null, options?: FitOptions): Promise<this> {
    return this.fitLater(X, y, options);
  }

  /** The nearest training rows to each row of X; with no X, to each training row among the others. */
  kneighbors(X?: MatrixLike | null, options: { nNeighbors?: number } = {}): Neighbors {
    return nearest(this.state.points, this.options, X, (table) => this.rowsLikeTraining(table), options);
  }

  /** The training rows within `radius` of each row of X, its edge included; with no X, of each training row among the others. */
  radiusNeighbors(X?: MatrixLike | null, options: { radius?: number } = {}): RadiusNeighbors {
    return within(this.state.points, this.options, X, (table) => this.rowsLikeTraining(table), options);
  }

  protected *learn(input: unknown): Work<Remembered & Fitted> {
    const X = readRows('X', input, this.traits);
    return { nFeaturesIn: X.cols, points: yield* remember(X, this.options) };
  }

  protected stateRules(state: Fitted): StateRules<Remembered> {
    return { points: pointsRule(state, this.options, 1) };
  }
}
