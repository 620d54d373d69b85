import { range } from '../support/index.js';

// The figures that the tests of model selection expect on these rows are scikit-learn 1.9.1's.
export const X = range(60, (i) => [Math.sin(i), Math.cos(3 * i), ((i * 7) % 5) / 4]);
export const target = X.map(([a, b], i) => a - b + Math.sin(11 * i * i));
export const three = target.map((value) => (value < -0.5 ? 'low' : value < 0.6 ? 'mid' : 'high'));
export const two = target.map((value) => (value > 0.3 ? 'yes' : 'no'));

/** An estimator of a user's own, which predicts the mean of y and writes each call in `log`. */
export class Spy {
  constructor(log = [], options = {}) {
    Object.assign(this, { log, options });
  }
  clone(overrides) {
    return new Spy(this.log, { ...this.options, ...overrides });
  }
  fit(X, y, options) {
    this.log.push({ X, y, ...options });
    this.mean = y.reduce((sum, value) => sum + value) / y.length;
    return this;
  }
  predict(X) {
    this.log.at(-1).asked = X;
    return new Float64Array(X.length ?? X.rows).fill(this.mean + (this.options.shift ?? 0));
  }
}
