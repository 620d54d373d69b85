// The two sets of coordinates of a linear model. Both have a row for each output: an intercept (0 when none
// is fitted), then a value for each feature.
//
// Raw coordinates are θ. Scaled ones are u, in which the cost has about the same curvature along every axis
// and the intercept is independent of the rest:
//   u₀ = (score at the means − level) / unit,   uⱼ = θⱼ spreadⱼ / unit.
import type { Columns } from './standardize.js';

export interface ScoreScale {
  /** The score that u = 0 gives every row. */
  level: number;
  /** The size of a score, so that the scaled cost is J / unit². */
  unit: number;
}

export class Scaling {
  readonly width: number;
  /** Each feature's spread with its penalty counted in: in its own units, and in the standardised table's. */
  readonly spreads: Float64Array;
  readonly tableSpreads: Float64Array;
  /** The curvature of the penalty along each scaled feature, between 0 and 1. */
  readonly stiffness: Float64Array;
  readonly #means: Float64Array;

  /** The penalty is ½ Σ (rootPenalty θⱼ)², beside a loss averaged over `totalWeight`. */
  constructor(
    { means, factors, norms }: Columns,
    totalWeight: number,
    rootPenalty: number,
    readonly score: ScoreScale = { level: 0, unit: 1 },
  ) {
    this.width = means.length + 1;
    this.#means = means;
    this.spreads = norms.map(
      (norm, j) => Math.hypot(norm / Math.sqrt(totalWeight) / factors[j], rootPenalty) || 1,
    );
    this.tableSpreads = this.spreads.map((spread, j) => spread * factors[j]);
    this.stiffness = this.spreads.map((spread) => (rootPenalty / spread) ** 2);
  }

  toScaled(theta: Float64Array): Float64Array {
    const { level, unit } = this.score;
    const u = new Float64Array(theta.length);
    for (let row = 0; row < u.length; row += this.width) {
      for (let j = 1; j < this.width; j++) u[row + j] = (theta[row + j] * this.spreads[j - 1]) / unit;
      u[row] = (theta[row] + this.#atMeans(theta, row) - level) / unit;
    }
    return u;
  }

  toRaw(u: Float64Array): Float64Array {
    const { level, unit } = this.score;
    const theta = new Float64Array(u.length);
    for (let row = 0; row < u.length; row += this.width) {
      for (let j = 1; j < this.width; j++) theta[row + j] = (u[row + j] * unit) / this.spreads[j - 1];
      theta[row] = u[row] * unit + level - this.#atMeans(theta, row);
    }
    return theta;
  }

  /** The gradient of J by θ, from that of the scaled cost by u. */
  rawGradient(scaled: Float64Array): Float64Array {
    const gradient = new Float64Array(scaled.length);
    for (let row = 0; row < scaled.length; row += this.width) {
      gradient[row] = this.score.unit * scaled[row];
      for (let j = 1; j < this.width; j++) {
        gradient[row + j] =
          this.score.unit * scaled[row + j] * this.spreads[j - 1] + gradient[row] * this.#means[j - 1];
      }
    }
    return gradient;
  }

  #atMeans(theta: Float64Array, row: number): number {
    let sum = 0;
    for (let j = 1; j < this.width; j++) sum += theta[row + j] * this.#means[j - 1];
    return sum;
  }
}
