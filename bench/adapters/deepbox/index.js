import * as linalg from 'deepbox/linalg';
import * as ml from 'deepbox/ml';
import { dot, tensor } from 'deepbox/ndarray';
import { nestedRows } from '../../data/arrays.js';
import { estimatorTasks } from '../estimator-tasks.js';

const doubles = (nested) => tensor(nested, { dtype: 'float64' });
const matrix = (values, cols) => doubles(nestedRows(values, cols));
const flatten = (result) => result.toArray().flat();

export function matmul({ X, B, cols }) {
  const [left, right] = [matrix(X, cols), matrix(B, cols)];
  return { run: () => dot(left, right), output: (product) => ({ product: flatten(product) }) };
}

export function svd({ X, cols }) {
  const input = matrix(X, cols);
  return {
    run: () => linalg.svd(input, false),
    output: ([u, s, vt]) => ({ u: flatten(u), s: flatten(s), vt: flatten(vt) }),
  };
}

/** Its trees stop at a small depth unless told otherwise. */
const fullDepth = (options) => ({ ...options, maxDepth: 1000, randomState: 0 });

/** The estimators that it has, each with our options in its terms. */
const OPTIONS = {
  LinearRegression: () => ({}),
  GaussianNB: () => ({}),
  Lasso: (options) => options,
  LogisticRegression: (options) => options,
  // It has neither Adam nor a batch size.
  MLPClassifier: ({ hiddenLayerSizes, learningRateInit, maxIter, alpha }) => ({
    hiddenLayerSizes,
    learningRate: learningRateInit,
    maxIter,
    alpha,
  }),
  KNeighborsClassifier: ({ nNeighbors, p }) => ({ nNeighbors, metric: p === 1 ? 'manhattan' : 'euclidean' }),
  SVR: () => ({}),
  LinearSVC: () => ({}),
  SVC: (options) => ({ ...options, kernel: 'rbf' }),
  DecisionTreeClassifier: fullDepth,
  DecisionTreeRegressor: fullDepth,
  RandomForestClassifier: fullDepth,
  RandomForestRegressor: (options, cols) => fullDepth({ ...options, maxFeatures: cols }),
  AdaBoostClassifier: (options) => ({ ...options, maxDepth: 1 }),
};

export const { fit, solve, fitAndPredict, predictBatch, predictOneRow } = estimatorTasks(
  ({ estimator, options, X, y, cols }) => {
    if (!(estimator in OPTIONS)) return undefined;
    const [input, target] = [matrix(X, cols), doubles([...y])];
    return {
      toInput: doubles,
      fit: () => new ml[estimator](OPTIONS[estimator](options, cols)).fit(input, target),
      predict: (model, rows) => model.predict(rows).data,
      parameters: ({ coef, intercept }) => ({ coef: flatten(coef), intercept: [intercept].flat() }),
    };
  },
);

export const ols = (job) => fit({ ...job, estimator: 'LinearRegression' });

/** It cannot be given its first centres. */
export function kmeans({ X, cols, nClusters, maxIter }) {
  const input = matrix(X, cols);
  const options = { nClusters, maxIter, tol: 0, init: 'random', nInit: 1, randomState: 0 };
  return {
    run: () => new ml.KMeans(options).fit(input),
    output: (model) => ({ centers: flatten(model.clusterCenters) }),
  };
}

export function miniBatchKMeans({ X, cols, nClusters }) {
  const input = matrix(X, cols);
  return {
    run: () => new ml.MiniBatchKMeans({ nClusters, randomState: 0 }).fit(input),
    output: (model) => ({ centers: flatten(model.clusterCenters) }),
  };
}

export function dbscan({ X, cols, eps }) {
  const input = matrix(X, cols);
  return {
    run: () => new ml.DBSCAN({ eps }).fitPredict(input),
    output: (labels) => ({ labels: flatten(labels) }),
  };
}

/** Its default solver is faster, but misses the leading components. */
export function pca({ X, cols, nComponents }) {
  const input = matrix(X, cols);
  return {
    run: () => new ml.PCA({ nComponents, svdSolver: 'full' }).fit(input),
    output: (model) => ({ components: flatten(model.components) }),
  };
}

export function ica({ X, cols }) {
  const input = matrix(X, cols);
  return {
    run: () => new ml.FastICA({ nComponents: cols, randomState: 0 }).fit(input),
    output: (model) => ({ components: flatten(model.components) }),
  };
}
