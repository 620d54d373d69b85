// An array library: ols (by the normal equations), gd and pca are composed here from its operations.
import * as np from 'numpy-ts';
import { appendOnes, linearOutput } from '../../data/arrays.js';

// Room for every input and temporary in Wasm memory, where its fast kernels work.
np.configureWasm({ maxMemory: 1024 ** 3 });

function ndarray(values, ...shape) {
  const array = np.zeros(shape, 'float64');
  array.data.set(values);
  return array;
}

const flatten = (array) => array.toArray().flat();

function linearTrial(job, solve) {
  const { X, y, rows, cols } = job;
  const [design, target] = [ndarray(appendOnes(X, cols), rows, cols + 1), ndarray(y, rows)];
  return { run: () => solve(design, target), output: (theta) => linearOutput(job, flatten(theta)) };
}

export function matmul({ X, B, rows, cols }) {
  const [left, right] = [ndarray(X, rows, cols), ndarray(B, cols, cols)];
  return { run: () => np.matmul(left, right), output: (product) => ({ product: flatten(product) }) };
}

export function svd({ X, rows, cols }) {
  const input = ndarray(X, rows, cols);
  return {
    run: () => np.linalg.svd(input, false),
    output: ({ u, s, vt }) => ({ u: flatten(u), s: flatten(s), vt: flatten(vt) }),
  };
}

export const ols = (job) =>
  linearTrial(job, (design, target) =>
    np.linalg.solve(np.matmul(design.T, design), np.vecmat(target, design)),
  );

export const gd = (job) =>
  linearTrial(job, (design, target) => {
    let theta = np.zeros([job.cols + 1]);
    for (let left = job.epochs; left > 0; left--) {
      const gradient = np.vecmat(np.matvec(design, theta).subtract(target), design);
      theta = theta.subtract(gradient.multiply(job.learningRate / job.rows));
    }
    return theta;
  });

/** By the eigenvectors of the Gram matrix, which come as columns in rising order. */
export function pca({ X, rows, cols, nComponents }) {
  const input = ndarray(X, rows, cols);
  return {
    run() {
      const centred = input.subtract(np.mean(input, 0));
      return np.linalg.eigh(np.matmul(centred.T, centred));
    },
    output: ({ v }) => ({ components: flatten(np.transpose(v)).slice(-nComponents * cols) }),
  };
}
