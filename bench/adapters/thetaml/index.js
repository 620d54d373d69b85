// Inputs are ordinary JavaScript memory: checking them and copying them into Wasm is part of the time.
import { configure, LinearRegression, Matrix } from '../../../dist/index.js';
import * as linalg from '../../../dist/linalg.js';
import { nestedRows } from '../../data/arrays.js';

const matrix = (values, cols) => new Matrix(values.length / cols, cols, values);

/** Wraps a task so that it runs on the contender's backend and threads. */
const configured = (task) => (job) => {
  configure({ backend: job.backend, threads: job.threads });
  return task(job);
};

function fitting({ X, y, XTest, cols, nested }, createModel) {
  const input = nested ? nestedRows(X, cols) : matrix(X, cols);
  const target = nested ? [...y] : y;
  return {
    run: () => createModel().fit(input, target),
    output: (model) => ({ predicted: model.predict(matrix(XTest, cols)) }),
  };
}

export const matmul = configured(({ X, B, cols }) => {
  const [left, right] = [matrix(X, cols), matrix(B, cols)];
  return { run: () => linalg.matmul(left, right), output: ({ data }) => ({ product: data }) };
});

export const svd = configured(({ X, cols }) => {
  const input = matrix(X, cols);
  return {
    run: () => linalg.svd(input),
    output: ({ u, s, v }) => ({ u: u.data, s, vt: linalg.transpose(v).data }),
  };
});

export const ols = configured((job) => fitting(job, () => new LinearRegression()));

export const gd = configured((job) => {
  const options = { solver: 'gd', learningRate: job.learningRate, maxIter: job.epochs, tol: 0 };
  return fitting(job, () => new LinearRegression(options));
});

export const predictOneRow = configured(({ X, y, XTest, cols }) => {
  const model = new LinearRegression().fit(matrix(X, cols), y);
  const queries = nestedRows(XTest, cols).map((row) => [row]);
  return {
    run: () => queries.map((query) => model.predict(query)[0]),
    output: (predicted) => ({ predicted }),
  };
});
