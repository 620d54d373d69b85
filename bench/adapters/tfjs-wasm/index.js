// Single precision only, with no SVD or least squares. gd, kNN and kmeans are composed here from its operations.
import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { layers, sequential } from '@tensorflow/tfjs-layers';
import { appendOnes, linearOutput } from '../../data/arrays.js';

if (!(await tf.setBackend('wasm'))) throw new Error('TensorFlow.js could not start its Wasm backend');

const matrix = (values, cols) => tf.tensor2d(new Float32Array(values), [values.length / cols, cols]);

/** Reads a tensor and frees it. */
function take(tensor) {
  const values = tensor.dataSync();
  tensor.dispose();
  return values;
}

export function matmul({ X, B, cols }) {
  const [left, right] = [matrix(X, cols), matrix(B, cols)];
  return { run: () => take(tf.matMul(left, right)), output: (product) => ({ product }) };
}

export function gd(job) {
  const { X, y, rows, cols, epochs, learningRate } = job;
  const [design, target] = [matrix(appendOnes(X, cols), cols + 1), matrix(y, rows)];

  function descend() {
    // Row vectors and an explicit transpose: matMul leaves its fast kernel when asked to transpose.
    const columns = tf.transpose(design);
    const step = (theta) => {
      const residuals = tf.sub(tf.matMul(theta, columns), target);
      return tf.sub(theta, tf.mul(tf.matMul(residuals, design), learningRate / rows));
    };
    let theta = tf.zeros([1, cols + 1]);
    for (let left = epochs; left > 0; left--) theta = tf.tidy(() => step(theta));
    return theta;
  }

  return { run: () => take(tf.tidy(descend)), output: (theta) => linearOutput(job, theta) };
}

export function fit({ estimator, options, X, y, XTest, cols }) {
  if (estimator !== 'MLPClassifier') return undefined;
  const { hiddenLayerSizes, learningRateInit, batchSize, maxIter } = options;
  const [input, target] = [matrix(X, cols), matrix(y, 1)];
  return {
    async run() {
      const model = sequential({
        layers: [
          layers.inputLayer({ inputShape: [cols] }),
          ...hiddenLayerSizes.map((units) => layers.dense({ units, activation: 'relu' })),
          layers.dense({ units: 1, activation: 'sigmoid' }),
        ],
      });
      model.compile({ loss: 'binaryCrossentropy', optimizer: tf.train.adam(learningRateInit) });
      await model.fit(input, target, { epochs: maxIter, batchSize, verbose: 0, yieldEvery: 'never' });
      return model;
    },
    output: (model) => ({ predicted: take(model.predict(matrix(XTest, cols))).map(Math.round) }),
  };
}

/** Euclidean neighbours alone, since only they come from a matrix product. */
export function fitAndPredict({ estimator, options, X, y, XTest, cols }) {
  if (estimator !== 'KNeighborsClassifier' || options.p !== 2) return undefined;
  const [points, queries, labels] = [matrix(X, cols), matrix(XTest, cols), tf.tensor1d([...y], 'int32')];
  const classes = new Set(y).size;

  function vote() {
    const bias = tf.mul(tf.sum(tf.square(points), 1), -0.5);
    const scores = tf.fused.matMul({ a: queries, b: tf.transpose(points), bias });
    const nearest = tf.gather(labels, tf.topk(scores, options.nNeighbors).indices);
    return tf.argMax(tf.sum(tf.oneHot(nearest, classes), 1), 1);
  }

  return { run: () => take(tf.tidy(vote)), output: (predicted) => ({ predicted }) };
}

export function kmeans({ X, cols, nClusters, maxIter }) {
  const input = matrix(X, cols);

  function step(centers) {
    const halfNorms = tf.div(tf.sum(tf.square(centers), 1), 2);
    const labels = tf.argMax(tf.sub(tf.matMul(input, tf.transpose(centers)), halfNorms), 1);
    const members = tf.transpose(tf.cast(tf.oneHot(labels, nClusters), 'float32'));
    return tf.div(tf.matMul(members, input), tf.sum(members, 1, true));
  }

  function lloyd() {
    let centers = tf.slice(input, 0, nClusters);
    for (let left = maxIter; left > 0; left--) {
      const before = centers;
      centers = tf.tidy(() => step(before));
      if (take(tf.all(tf.equal(centers, before)))[0]) break;
    }
    return centers;
  }

  return { run: () => take(tf.tidy(lloyd)), output: (centers) => ({ centers }) };
}
