import { DecisionTreeClassifier } from 'ml-cart';
import { kmeans as lloyd } from 'ml-kmeans';
import KNN from 'ml-knn';
import LogisticRegression from 'ml-logistic-regression';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { GaussianNB } from 'ml-naivebayes';
import { PCA } from 'ml-pca';
import { RandomForestClassifier } from 'ml-random-forest';
import Regression from 'ml-regression-multivariate-linear';
import { nestedRows } from '../../data/arrays.js';
import { estimatorTasks } from '../estimator-tasks.js';

const matrix = (values, cols) => new Matrix(nestedRows(values, cols));

export function matmul({ X, B, cols }) {
  const [left, right] = [matrix(X, cols), matrix(B, cols)];
  return { run: () => left.mmul(right), output: (product) => ({ product: product.to1DArray() }) };
}

export function svd({ X, cols }) {
  const input = matrix(X, cols);
  return {
    run: () => new SingularValueDecomposition(input),
    output: ({ leftSingularVectors, diagonal, rightSingularVectors }) => ({
      u: leftSingularVectors.to1DArray(),
      s: diagonal,
      vt: rightSingularVectors.transpose().to1DArray(),
    }),
  };
}

const FULL_DEPTH = { minNumSamples: 1, gainThreshold: 0 };

/** A driver for the classifiers, which share `train` and `predict`. */
function trained({ X, cols }, target, createModel, toInput = (rows) => rows) {
  const input = toInput(nestedRows(X, cols));
  return {
    toInput,
    fit() {
      const model = createModel();
      model.train(input, target);
      return model;
    },
    predict: (model, rows) => model.predict(rows),
  };
}

function manhattan(a, b) {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += Math.abs(a[j] - b[j]);
  return sum;
}

const DRIVERS = {
  LinearRegression({ X, y, cols }) {
    const [input, target] = [nestedRows(X, cols), nestedRows(y, 1)];
    return {
      toInput: (rows) => rows,
      fit: () => new Regression(input, target, { statistics: false }),
      predict: (model, rows) => rows.map((row) => model.predict(row)[0]),
    };
  },
  // It has no intercept, penalty or stopping rule. Ten steps of this size suit standard normal columns.
  LogisticRegression(job) {
    const createModel = () => new LogisticRegression({ numSteps: 10, learningRate: 4 / job.rows });
    return trained(job, matrix(job.y, 1), createModel, (rows) => new Matrix(rows.map((row) => [...row, 1])));
  },
  KNeighborsClassifier({ X, y, cols, options: { nNeighbors, p } }) {
    const [input, target] = [nestedRows(X, cols), [...y]];
    return {
      toInput: (rows) => rows,
      fit: () => new KNN(input, target, { k: nNeighbors, ...(p === 1 && { distance: manhattan }) }),
      predict: (model, rows) => model.predict(rows),
    };
  },
  // Its predictions read only the first two columns.
  GaussianNB: (job) => trained(job, [...job.y], () => new GaussianNB()),
  DecisionTreeClassifier: (job) => trained(job, [...job.y], () => new DecisionTreeClassifier(FULL_DEPTH)),
  // It draws features once for each tree, not at each split.
  RandomForestClassifier(job) {
    const maxFeatures = Math.floor(Math.sqrt(job.cols));
    const options = { ...job.options, maxFeatures, replacement: false, noOOB: true, treeOptions: FULL_DEPTH };
    return trained(job, [...job.y], () => new RandomForestClassifier(options));
  },
};

export const { fit, fitAndPredict, predictBatch, predictOneRow } = estimatorTasks((job) =>
  DRIVERS[job.estimator]?.(job),
);

export const ols = (job) => fit({ ...job, estimator: 'LinearRegression' });

export function kmeans({ X, cols, nClusters, maxIter }) {
  const rows = nestedRows(X, cols);
  const start = () => structuredClone(rows.slice(0, nClusters));
  return {
    run: () => lloyd(rows, nClusters, { initialization: start(), maxIterations: maxIter, tolerance: 0 }),
    output: ({ centroids }) => ({ centers: centroids.flat() }),
  };
}

export function pca({ X, cols, nComponents }) {
  const input = matrix(X, cols);
  return {
    run: () => new PCA(input, { method: 'covarianceMatrix' }),
    output: (model) => ({ components: model.getLoadings().to2DArray().slice(0, nComponents).flat() }),
  };
}
