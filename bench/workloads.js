import { gaussianMatrices, noisyLinear } from './data/synthetic.js';
import { realTable } from './data/tables.js';
import { productResidual, r2, svdResidual } from './quality.js';

/**
 * @typedef {object} Data Row-major arrays; a workload leaves out those that it does not need.
 * @property {number} rows
 * @property {number} cols
 * @property {Float64Array} X
 * @property {Float64Array} [y]
 * @property {Float64Array} [B] The right factor of a product, cols x cols.
 * @property {Float64Array} [XTest]
 * @property {Float64Array} [yTest]
 */

/**
 * @typedef {object} Workload
 * @property {string} about
 * @property {string} task The function that each adapter exports for it.
 * @property {() => Data} data
 * @property {object} [settings] Handed to the adapter along with the data.
 * @property {import('./quality.js').Quality} quality
 * @property {boolean} [headline] Counts in the geometric mean.
 * @property {boolean} [onRequest] Runs only when named, because the peers take minutes over it.
 * @property {boolean} [perTestRow] Reported in µs per test row instead of ms per call.
 */

const tallRegression = () => noisyLinear({ rows: 100_000, cols: 50, testRows: 2000 });

/** @type {Record<string, Workload>} */
export const workloads = {
  matmul: {
    about: 'product of two 1024 x 1024 matrices',
    task: 'matmul',
    data: () => gaussianMatrices({ rows: 1024, cols: 1024, withFactor: true }),
    quality: productResidual,
    headline: true,
  },
  svd: {
    about: 'thin SVD of 2000 x 200',
    task: 'svd',
    data: () => gaussianMatrices({ rows: 2000, cols: 200 }),
    quality: svdResidual,
    headline: true,
  },
  ols: {
    about: 'least squares on 100,000 x 50',
    task: 'ols',
    data: tallRegression,
    quality: r2,
    headline: true,
  },
  'ols-rows': {
    about: 'as ols, but thetaml starts from number[][]; the others keep their own form',
    task: 'ols',
    data: tallRegression,
    settings: { nested: true },
    quality: r2,
  },
  'ols-housing': {
    about: 'least squares on the numeric, complete rows of California housing, scored on the same rows',
    task: 'ols',
    data: () => realTable('california_housing.csv.gz', 'median_house_value'),
    quality: r2,
  },
  'ols-mnist': {
    about: 'rank-deficient least squares of the MNIST digit on its 784 pixels, scored on the same rows',
    task: 'ols',
    data: () => realTable('mnist_10k.csv.gz', 'label'),
    quality: r2,
    onRequest: true,
  },
  gd: {
    about: '100 epochs of batch gradient descent on 100,000 x 50',
    task: 'gd',
    data: tallRegression,
    settings: { epochs: 100, learningRate: 0.1 },
    quality: r2,
    headline: true,
  },
  'one-row': {
    about: 'a linear model of 50 features, predicting one row per call',
    task: 'predictOneRow',
    data: () => noisyLinear({ rows: 1000, cols: 50, testRows: 20_000 }),
    quality: r2,
    perTestRow: true,
  },
};
