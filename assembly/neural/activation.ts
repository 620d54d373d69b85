// The activations of hidden units. Each one's slope follows from its output, so inputs are not kept.
import { sigmoid } from '../loss/cross-entropy';
import { getF64, setF64 } from '../machine/memory';
import { keepWherePositive, rectify } from '../machine/neuron';
import { scale } from '../machine/vector';

export enum Activation {
  identity,
  logistic,
  tanh,
  relu,
}

export function activate(activation: Activation, z: usize, n: i32): void {
  if (activation == Activation.relu) rectify(z, n);
  if (activation == Activation.logistic) sigmoid(z, n);
  if (activation == Activation.tanh) {
    scale(2, z, z, n);
    sigmoid(z, n);
    for (let i = 0; i < n; i++) setF64(z, i, 2 * getF64(z, i) - 1);
  }
}

/** Multiplies each delta by the slope of the activation where it gave that output. */
export function applySlope(activation: Activation, outputs: usize, deltas: usize, n: i32): void {
  if (activation == Activation.relu) keepWherePositive(outputs, deltas, n);
  if (activation == Activation.logistic || activation == Activation.tanh) {
    // The slopes are h (1 − h) and (1 + h) (1 − h).
    const lowest: f64 = activation == Activation.tanh ? -1 : 0;
    for (let i = 0; i < n; i++) {
      const output = getF64(outputs, i);
      setF64(deltas, i, getF64(deltas, i) * (output - lowest) * (1 - output));
    }
  }
}
