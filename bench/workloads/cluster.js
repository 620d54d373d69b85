import { nestedRows, sum } from '../data/arrays.js';
import { cached } from '../data/cached.js';
import { createRandom } from '../data/random.js';
import { completeTable } from '../data/tables.js';

/** Standard normal rows around more centres than are sought, so close that k-means is still moving after 20 steps. */
const overlappingBlobs = cached(({ rows, cols, blobs }) => {
  const { uniform, normals } = createRandom();
  const [X, centers] = [normals(rows * cols), normals(blobs * cols)];
  for (let row = 0; row < rows; row++) {
    const blob = Math.floor(uniform() * blobs);
    for (let col = 0; col < cols; col++) X[row * cols + col] += 0.5 * centers[blob * cols + col];
  }
  return { rows, cols, X };
});

/** @type {import('../quality.js').Quality} The mean squared distance from a row to the nearest centre. */
const inertia = {
  name: 'inertia',
  format: (score) => score.toPrecision(7),
  isClearlyWorse: (score, other) => score > other * 1.01,
  score({ X, rows, cols }, output) {
    const centers = nestedRows(output.centers, cols);
    const gap = (row, center) => center.reduce((total, value, col) => total + (value - row[col]) ** 2, 0);
    return (
      sum(nestedRows(X, cols).map((row) => Math.min(...centers.map((center) => gap(row, center))))) / rows
    );
  },
};

/** @type {import('../quality.js').Quality} Exact answers agree in it. */
const clustered = {
  name: 'rows in clusters',
  format: String,
  isClearlyWorse: (score, other) => score < other,
  score: (_, { labels }) => labels.filter((label) => label >= 0).length,
};

/** Every contender starts from the first rows, and so has the same steps to take. */
const lloyd = (nClusters, maxIter) => ({
  task: 'kmeans',
  settings: { nClusters, maxIter },
  quality: inertia,
});

export const cluster = {
  kmeans: {
    about: '20 steps of k-means with 16 centres on 100,000 x 32',
    data: () => overlappingBlobs({ rows: 100_000, cols: 32, blobs: 64 }),
    ...lloyd(16, 20),
    headline: true,
  },
  'kmeans-3d': {
    about: '20 steps of k-means with 64 centres on 300,000 x 3',
    data: () => overlappingBlobs({ rows: 300_000, cols: 3, blobs: 256 }),
    ...lloyd(64, 20),
  },
  'kmeans-mnist': {
    about: 'k-means with 10 centres, to convergence, on 10,000 images of 784 pixels',
    data: () => completeTable('mnist_10k.csv.gz', 'label'),
    ...lloyd(10, 300),
    slow: ['mljs', 'deepbox'],
  },
  'kmeans-minibatch': {
    about: 'mini-batch k-means with 16 centres and the default options on 100,000 x 32',
    data: () => overlappingBlobs({ rows: 100_000, cols: 32, blobs: 64 }),
    task: 'miniBatchKMeans',
    settings: { nClusters: 16 },
    quality: inertia,
    slow: ['deepbox'],
  },
  dbscan: {
    about: 'DBSCAN on 100,000 x 3',
    data: () => overlappingBlobs({ rows: 100_000, cols: 3, blobs: 256 }),
    task: 'dbscan',
    settings: { eps: 0.15 },
    quality: clustered,
    slow: ['deepbox'],
  },
};
