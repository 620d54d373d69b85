import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRows } from '../../src/core/rows.js';
import { MLPClassifier } from '../../src/index.js';
import { Backprop } from '../../src/neural/backprop.js';
import { layersOf, shapeOf } from '../../src/neural/shape.js';
import { complete } from '../../src/runtime/work.js';
import { withWorkspace } from '../../src/runtime/workspace.js';
import { expectNear, onBothBackends, randomRows, range } from '../support/index.js';

const ACTIVATIONS = {
  relu: (z) => Math.max(0, z),
  tanh: Math.tanh,
  logistic: (z) => 1 / (1 + Math.exp(-z)),
  identity: (z) => z,
};

/** The cost, straight from its definition. No classes means a regression. */
function plainCost({ X, y, weights, classes, shape, options }, theta) {
  const layers = layersOf(shape, theta);
  let cost = theta.subarray(0, shape.weightCount).reduce((sum, w) => sum + (options.alpha / 2) * w * w, 0);
  for (const [i, row] of X.entries()) {
    const scores = layers.reduce((inputs, { weights: { data, cols }, biases }, depth) => {
      const sums = range(cols, (unit) =>
        inputs.reduce((sum, x, j) => sum + x * data[j * cols + unit], biases[unit]),
      );
      return depth < layers.length - 1 ? sums.map(ACTIVATIONS[options.activation]) : sums;
    }, row);
    const logits = classes === 2 ? [0, ...scores] : scores;
    const entropy = Math.log(logits.reduce((sum, z) => sum + Math.exp(z), 0)) - logits[y[i]];
    cost += weights[i] * (classes ? entropy : (scores[0] - y[i]) ** 2 / 2);
  }
  return cost / weights.reduce((sum, weight) => sum + weight);
}

function checkAgainstDifferences({ rows, cols, hiddenLayerSizes, classes, activation }) {
  const { options } = new MLPClassifier({ hiddenLayerSizes, activation, solver: 'lbfgs', alpha: 0.3 });
  const X = randomRows(rows, cols, rows);
  const y = classes ? Int32Array.from(X, (_, i) => i % classes) : Float64Array.from(X, (_, i) => Math.sin(i));
  const weights = Float64Array.from(X, (_, i) => 0.5 + (i % 3));
  const shape = shapeOf(options, cols, classes > 2 ? classes : 1);
  const spread = Math.max(...shape.sizes) ** -0.5;
  const [theta, ...directions] = randomRows(3, shape.parameterCount, 7).map((row) =>
    Float64Array.from(row, (value) => spread * value),
  );
  const { cost, gradient } = complete(
    withWorkspace(function* (ws) {
      const examples = { X: readRows('X', X), targets: y, outputs: shape.outputs, weights };
      const backprop = new Backprop(ws, examples, shape, options, rows);
      yield* backprop.loadTable();
      backprop.theta = theta;
      backprop.arrange(Int32Array.from(X.keys()).reverse());
      return { cost: yield* backprop.step(0, rows, 0), gradient: backprop.gradient };
    }),
  );
  const costAt = (direction, step) =>
    plainCost(
      { X, y, weights, classes, shape, options },
      theta.map((value, j) => value + step * direction[j]),
    );
  expectNear(cost, costAt(theta, 0), 1e-12);
  for (const direction of directions) {
    const slope = gradient.reduce((sum, entry, j) => sum + entry * direction[j], 0);
    expect(slope).toBeCloseTo((costAt(direction, 1e-6) - costAt(direction, -1e-6)) / 2e-6, 6);
  }
}

onBothBackends('back-propagation', () => {
  test('the gradient matches finite differences, for any depth, activation and output', async () => {
    const network = fc.record({
      rows: fc.integer({ min: 1, max: 140 }),
      cols: fc.integer({ min: 1, max: 6 }),
      hiddenLayerSizes: fc.array(fc.integer({ min: 1, max: 9 }), { maxLength: 3 }),
      classes: fc.constantFrom(0, 2, 3, 5),
      activation: fc.constantFrom(...Object.keys(ACTIVATIONS)),
    });
    await fc.assert(fc.property(network, checkAgainstDifferences));
  });

  test('it does so for layers wider than a block of the matrix product', () => {
    checkAgainstDifferences({
      rows: 70,
      cols: 261,
      hiddenLayerSizes: [131, 6],
      classes: 3,
      activation: 'tanh',
    });
  });

  test('it does so for more rows than the shards take at once', () => {
    checkAgainstDifferences({ rows: 1100, cols: 30, hiddenLayerSizes: [35], classes: 2, activation: 'tanh' });
  });
});
