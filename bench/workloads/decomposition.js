import { multiplyVector, nestedRows, sum } from '../data/arrays.js';
import { createRandom } from '../data/random.js';
import { completeTable } from '../data/tables.js';

/** Standard normal noise, plus random directions of fading strength. */
function fadingFactors({ rows, cols, factors }) {
  const { normals } = createRandom();
  const [X, loadings] = [normals(rows * cols), normals(cols * factors)];
  for (let row = 0; row < rows; row++) {
    const scores = normals(factors).map((score, k) => score * 0.85 ** k);
    multiplyVector(loadings, scores).forEach((value, col) => (X[row * cols + col] += value));
  }
  return { rows, cols, X };
}

/** How loud each of three sources (a column) is in each microphone (a row). */
const ROOM = Float64Array.of(1, 0.6, 0.8, 0.7, 1, 0.5, 0.5, 0.8, 1);

/** A tone, a sawtooth and heavy-tailed noise, each with a variance of 1, as the microphones hear them. */
function recordings(rows) {
  const { normal } = createRandom();
  const X = new Float64Array(3 * rows);
  for (let t = 0; t < rows; t++) {
    const sources = [Math.SQRT2 * Math.sin(t / 7), Math.sqrt(12) * ((t / 97.3) % 1), normal() * normal()];
    X.set(multiplyVector(ROOM, sources), 3 * t);
  }
  return { rows, cols: 3, X };
}

function spread(values) {
  const mean = sum(values) / values.length;
  return sum(values.map((value) => (value - mean) ** 2));
}

/** @type {import('../quality.js').Quality} The share of the variance that lies along the components. */
const explained = {
  name: 'explained',
  format: (score) => score.toPrecision(6),
  isClearlyWorse: (score, other) => score < other - 1e-3,
  score({ X, rows, cols }, { components }) {
    const column = (col) => new Float64Array(rows).map((_, row) => X[row * cols + col]);
    const kept = nestedRows(components, cols).map((axis) => spread(multiplyVector(X, axis)));
    return sum(kept) / sum(Array.from({ length: cols }, (_, col) => spread(column(col))));
  },
};

/** @type {import('../quality.js').Quality} The least, over the true sources, of the best correlation with a found one. */
const recovery = {
  name: 'correlation',
  format: (score) => score.toPrecision(5),
  isClearlyWorse: (score, other) => score < other - 0.01,
  score({ cols }, { components }) {
    const correlations = nestedRows(components, cols).map((weights) => {
      const gains = weights.map((_, k) => sum(weights.map((weight, j) => weight * ROOM[j * cols + k])));
      return gains.map((gain) => Math.abs(gain) / Math.hypot(...gains));
    });
    return Math.min(...correlations.map((_, k) => Math.max(...correlations.map((found) => found[k]))));
  },
};

export const decomposition = {
  pca: {
    about: '10 principal components of 20,000 x 100',
    data: () => fadingFactors({ rows: 20_000, cols: 100, factors: 20 }),
    task: 'pca',
    settings: { nComponents: 10 },
    quality: explained,
    headline: true,
  },
  'pca-mnist': {
    about: '50 principal components of 10,000 images of 784 pixels',
    data: () => completeTable('mnist_10k.csv.gz', 'label'),
    task: 'pca',
    settings: { nComponents: 50 },
    quality: explained,
    slow: ['peers'],
  },
  'fast-ica': {
    about: 'FastICA on 500,000 instants from 3 microphones',
    data: () => recordings(500_000),
    task: 'ica',
    quality: recovery,
    slow: ['deepbox'],
  },
};
