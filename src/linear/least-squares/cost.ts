// The cost J of a design, in the two sets of coordinates that descent works in.
//
// Raw coordinates are θ with the intercept first (always present here, and 0 when none is fitted). Scaled
// ones are u, in which J / spread(y)² has unit curvature along every axis and the intercept is independent
// of the rest: u₀ = (prediction at the means − mean of y) / spread(y), and uⱼ = θⱼ spread(xⱼ) / spread(y).
import type { Point } from '../../optimize/gradient-descent.js';
import type { Block } from '../../runtime/block.js';
import type { Work } from '../../runtime/work.js';
import type { Workspace } from '../../runtime/workspace.js';
import { residuals, type Design } from './design.js';

export class SquaredCost {
  /** The spread of y, in its own units. */
  readonly targetSpread: number;
  /** Each column's spread in the design's units, with its penalty counted in. */
  readonly #spreads: Float64Array;

  /** `table` is the design's own, or its triangle. */
  constructor(
    private readonly ws: Workspace,
    private readonly design: Design,
    private readonly table: Block,
  ) {
    const { features, norms, penalties, totalWeight, factors, means } = design;
    this.#spreads = norms.map(
      (norm, j) => Math.hypot(norm, j < features ? penalties[j] : 0) / Math.sqrt(totalWeight) || 1,
    );
    if (norms[features] === 0) this.#spreads[features] = Math.abs(means[features]) || 1;
    this.targetSpread = this.#spreads[features] / factors[features];
  }

  toScaled(theta: Float64Array): Float64Array {
    const { features, means } = this.design;
    const atMeans = theta.reduce((sum, value, k) => sum + value * (k === 0 ? 1 : means[k - 1]), 0);
    return theta.map(
      (value, k) => (k === 0 ? atMeans - means[features] : value * this.#spread(k - 1)) / this.targetSpread,
    );
  }

  toRaw(u: Float64Array): Float64Array {
    const theta = u.map((value, k) => (value * this.targetSpread) / (k === 0 ? 1 : this.#spread(k - 1)));
    theta[0] += interceptFor(this.design, theta.subarray(1));
    return theta;
  }

  /** J / spread(y)² and its gradient, at scaled coordinates. */
  *scaled(u: Float64Array): Work<Point> {
    const { features, penalties, totalWeight } = this.design;
    const spreads = this.#spreads;
    const v = spreads.map((spread, j) => (j < features ? u[j + 1] : -1) / spread);
    const fit = yield* residuals(this.ws, this.table, v);
    const gradient = new Float64Array(u.length);
    gradient[0] = u[0];
    let squares = fit.squares;
    let steepness = Math.abs(u[0]);
    for (let j = 0; j < features; j++) {
      const penalised = penalties[j] * v[j];
      squares += penalised * penalised;
      gradient[j + 1] = (fit.gradient[j] + penalties[j] * penalised) / (totalWeight * spreads[j]);
      steepness = Math.max(steepness, Math.abs(gradient[j + 1]));
    }
    return { x: u, cost: (squares / totalWeight + u[0] * u[0]) / 2, gradient, steepness };
  }

  /** The gradient of J itself at θ. Cost and steepness stay scaled, so that units do not decide when to stop. */
  *raw(theta: Float64Array): Work<Point> {
    const { means } = this.design;
    const point = yield* this.scaled(this.toScaled(theta));
    const level = point.gradient[0];
    const gradient = point.gradient.map(
      (slope, k) =>
        this.targetSpread * (k === 0 ? level : slope * this.#spread(k - 1) + level * means[k - 1]),
    );
    return { ...point, x: theta, gradient };
  }

  /** J, from a point's cost. */
  unscaled(cost: number): number {
    return cost * this.targetSpread * this.targetSpread;
  }

  /** The rounding in a point's cost, which grows with the size of y before centring. */
  get noise(): number {
    return 1e-22 * (1 + (this.design.means[this.design.features] / this.targetSpread) ** 2);
  }

  #spread(j: number): number {
    return this.#spreads[j] / this.design.factors[j];
  }
}

/** The intercept that sends the fitted plane through the means. */
export function interceptFor({ means, features }: Design, coef: Float64Array): number {
  return coef.reduce((rest, value, j) => rest - value * means[j], means[features]);
}
