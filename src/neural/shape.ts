// The layout of a network's parameters: θ holds every layer's weights, then every layer's biases.
import { Matrix } from '../core/matrix.js';
import { Random } from '../core/random.js';
import type { Work } from '../runtime/work.js';
import type { MLPOptions } from './options.js';

export interface Shape {
  /** The number of features, then of units in each layer. */
  sizes: number[];
  outputs: number;
  weightCount: number;
  parameterCount: number;
}

export function shapeOf({ hiddenLayerSizes: hidden }: MLPOptions, features: number, outputs: number): Shape {
  const sizes = [features, ...(typeof hidden === 'number' ? [hidden] : Array.from(hidden)), outputs];
  let weightCount = 0;
  let biasCount = 0;
  for (let layer = 1; layer < sizes.length; layer++) {
    weightCount += sizes[layer - 1] * sizes[layer];
    biasCount += sizes[layer];
  }
  return { sizes, outputs, weightCount, parameterCount: weightCount + biasCount };
}

export interface Layer {
  /** A row for each input, and a column for each unit. */
  weights: Matrix;
  biases: Float64Array;
}

/** The layers, as views of θ. */
export function layersOf({ sizes, weightCount }: Shape, theta: Float64Array): Layer[] {
  let weight = 0;
  let bias = weightCount;
  return sizes.slice(1).map((units, i) => ({
    weights: new Matrix(sizes[i], units, theta.subarray(weight, (weight += sizes[i] * units))),
    biases: theta.subarray(bias, (bias += units)),
  }));
}

const DRAWS_BETWEEN_PAUSES = 2 ** 16;

/** Glorot and Bengio's uniform start (2010), which keeps the variance of signals level from layer to layer. */
export function* initialTheta(shape: Shape, { activation, randomState }: MLPOptions): Work<Float64Array> {
  const theta = new Float64Array(shape.parameterCount);
  const random = new Random(randomState);
  for (const { weights, biases } of layersOf(shape, theta)) {
    const bound = Math.sqrt((activation === 'logistic' ? 2 : 6) / (weights.rows + weights.cols));
    for (const values of [weights.data, biases]) {
      for (let j = 0; j < values.length; j++) {
        if (j % DRAWS_BETWEEN_PAUSES === 0) yield;
        values[j] = bound * (2 * random.uniform() - 1);
      }
    }
  }
  return theta;
}
