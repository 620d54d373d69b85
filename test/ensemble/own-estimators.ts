// Estimators as a user might write them.
import { Matrix } from '../../src/index.js';

/** Answers with the target of the nearest training row. It takes no weights, and records what it was fitted on. */
export class Nearest {
  constructor(fits = []) {
    this.fits = fits;
  }

  clone() {
    return new Nearest(this.fits);
  }

  fit(X, y) {
    this.seen = { X: Matrix.from(X).toArray(), y };
    this.fits.push(this.seen);
    return this;
  }

  predict(X) {
    return Matrix.from(X)
      .toArray()
      .map((row) => {
        const distances = this.seen.X.map((other) => Math.hypot(...other.map((value, j) => value - row[j])));
        return this.seen.y[distances.indexOf(Math.min(...distances))];
      });
  }
}

/** Hides an estimator of ours, so that an ensemble cannot take a short cut for it. */
export class Disguised {
  takesWeights = true;

  constructor(inner) {
    this.inner = inner;
    this.options = inner.options;
    if (inner.predictProba) this.predictProba = (X) => inner.predictProba(X);
  }

  clone(overrides) {
    return new Disguised(this.inner.clone(overrides));
  }

  fit(X, y, options) {
    this.inner.fit(X, y, options);
    return this;
  }

  predict(X) {
    return this.inner.predict(X);
  }
}
