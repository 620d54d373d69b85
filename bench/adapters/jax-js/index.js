// An array library: gd and pca are composed here from its operations. It is lazy, so each call reads its result;
// and an operation consumes its arguments, so those that are used again go in as `.ref`.
import { defaultDevice, init, jit, numpy as np } from '@jax-js/jax';
import { appendOnes, linearOutput } from '../../data/arrays.js';

await init('wasm');
defaultDevice('wasm');

const storage = { float32: Float32Array, float64: Float64Array };
const ndarray = (dtype, values, ...shape) => np.array(new storage[dtype](values), { dtype, shape });
const designMatrix = ({ dtype, X, rows, cols }) => ndarray(dtype, appendOnes(X, cols), rows, cols + 1);

export function matmul({ dtype, X, B, rows, cols }) {
  const [left, right] = [ndarray(dtype, X, rows, cols), ndarray(dtype, B, cols, cols)];
  return { run: () => np.matmul(left.ref, right.ref).data(), output: (product) => ({ product }) };
}

export function svd({ dtype, X, rows, cols }) {
  const input = ndarray(dtype, X, rows, cols);
  return {
    async run() {
      const [u, s, vt] = np.linalg.svd(input.ref, { fullMatrices: false });
      return { u: await u.data(), s: await s.data(), vt: await vt.data() };
    },
    output: (factors) => factors,
  };
}

export function ols(job) {
  const [design, target] = [designMatrix(job), ndarray(job.dtype, job.y, job.rows, 1)];
  return {
    run: () => np.linalg.lstsq(design.ref, target.ref).data(),
    output: (theta) => linearOutput(job, theta),
  };
}

export function gd(job) {
  const { dtype, y, rows, cols, epochs, learningRate } = job;
  const [design, target] = [designMatrix(job), ndarray(dtype, y, rows)];
  const descend = jit((theta, inputs, wanted) => {
    const residuals = np.dot(inputs.ref, theta.ref).sub(wanted);
    return theta.sub(np.dot(residuals, inputs).mul(learningRate / rows));
  });
  return {
    run() {
      let theta = np.zeros([cols + 1], { dtype });
      for (let left = epochs; left > 0; left--) theta = descend(theta, design.ref, target.ref);
      return theta.data();
    },
    output: (theta) => linearOutput(job, theta),
  };
}

/** By the eigenvectors of the Gram matrix, which come as columns in rising order. */
export function pca({ dtype, X, rows, cols, nComponents }) {
  const input = ndarray(dtype, X, rows, cols);
  return {
    run() {
      const centred = input.ref.sub(input.ref.mean(0));
      const [values, vectors] = np.linalg.eigh(np.matmul(centred.ref.transpose(), centred));
      values.dispose();
      return vectors.transpose().data();
    },
    output: (axes) => ({ components: axes.slice(-nComponents * cols) }),
  };
}
