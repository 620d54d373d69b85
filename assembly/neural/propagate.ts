// Forward and backward passes of a multi-layer perceptron (Rumelhart, Hinton and Williams, 1986).
//
// A task takes its own rows through every layer and back, so threads meet once a batch, not once a layer.
// θ holds every layer's weights, then every layer's biases; a gradient is laid out alike, with the loss
// in its last place. A thread's scratch holds, for `blockRows` rows: their targets, their weights, a spare
// column, the outputs of each layer from the input on, and the deltas of each; then the layers' scratch.
/* eslint-disable @typescript-eslint/no-unsafe-enum-assignment -- a record holds its enums as numbers */
import { binaryLoss, softmaxLoss } from '../loss/cross-entropy';
import { lesser } from '../machine/integer';
import { addF64, atF64, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { clear, scale } from '../machine/vector';
import { weightOf } from '../table/standardize';
import { addressIn, countIn } from '../words';
import { activate, Activation, applySlope } from './activation';
import { addLayerGradient, backwardLayer, forwardLayer } from './layer';

/** The fields of the record that describes a network and its table. */
export enum Network {
  /** The number of weight matrices. */
  layers,
  /** As i32: the number of features, then of units in each layer. */
  sizes,
  /** The sum of `sizes`. */
  units,
  activation,
  theta,
  weightCount,
  parameterCount,
  /** The most rows that pass through the layers at once. */
  blockRows,
  table,
}

/** The fields of the record that describes what a network learns from. */
export enum Lesson {
  /** 1 when the targets are places among classes. */
  classifies,
  targets,
  /** 0 for equal weights. */
  weights,
  /** A gradient for each shard, `gradientStep` values apart. */
  gradients,
  gradientStep,
}

/** Columns of scratch before the layers' outputs. */
export const ROW_COLUMNS = 3;

function sizeOf(network: usize, layer: i32): i32 {
  return getI32(addressIn(network, Network.sizes), layer);
}

function column(network: usize, scratch: usize, index: i32): usize {
  return atF64(scratch, index * countIn(network, Network.blockRows));
}

/** Takes the table's rows order[from, from + rows) through the layers, and returns where their scores are. */
function forward(network: usize, order: usize, from: i32, rows: i32, scratch: usize): usize {
  const layers = countIn(network, Network.layers);
  const cols = sizeOf(network, 0);
  const table = addressIn(network, Network.table);
  const spare = column(network, scratch, ROW_COLUMNS + 2 * countIn(network, Network.units));
  let a = column(network, scratch, ROW_COLUMNS);
  for (let i = 0; i < rows; i++)
    scale(1, atF64(table, getI32(order, from + i) * cols), atF64(a, i * cols), cols);
  let w = addressIn(network, Network.theta);
  let b = atF64(w, countIn(network, Network.weightCount));
  for (let layer = 1; layer <= layers; layer++) {
    const inputs = sizeOf(network, layer - 1);
    const units = sizeOf(network, layer);
    const z = column(network, a, inputs);
    forwardLayer(a, w, b, z, rows, inputs, units, spare);
    if (layer < layers) activate(<Activation>countIn(network, Network.activation), z, rows * units);
    a = z;
    w = atF64(w, inputs * units);
    b = atF64(b, units);
  }
  return a;
}

/** Adds into `gradient`, from the deltas that have replaced the scores. */
function backward(network: usize, scores: usize, rows: i32, gradient: usize, scratch: usize): void {
  const theta = addressIn(network, Network.theta);
  const allUnits = countIn(network, Network.units);
  const spare = column(network, scratch, ROW_COLUMNS + 2 * allUnits);
  let w = countIn(network, Network.weightCount);
  let b = countIn(network, Network.parameterCount);
  let a = scores;
  let deltas = scores;
  for (let layer = countIn(network, Network.layers); layer > 0; layer--) {
    const inputs = sizeOf(network, layer - 1);
    const units = sizeOf(network, layer);
    a = column(network, a, -inputs);
    w -= inputs * units;
    b -= units;
    addLayerGradient(a, deltas, atF64(gradient, w), atF64(gradient, b), rows, inputs, units, spare);
    if (layer == 1) return;
    const earlier = column(network, a, allUnits);
    backwardLayer(deltas, atF64(theta, w), earlier, rows, inputs, units, spare);
    applySlope(<Activation>countIn(network, Network.activation), a, earlier, rows * inputs);
    deltas = earlier;
  }
}

/** Returns the weighted loss of the scores, and replaces each with the loss's slope. */
function outputLoss(
  network: usize,
  lesson: usize,
  order: usize,
  from: i32,
  rows: i32,
  scores: usize,
  scratch: usize,
): f64 {
  const targets = addressIn(lesson, Lesson.targets);
  const weights = column(network, scratch, 1);
  for (let i = 0; i < rows; i++)
    setF64(weights, i, weightOf(addressIn(lesson, Lesson.weights), getI32(order, from + i)));
  if (countIn(lesson, Lesson.classifies) == 1) {
    const outputs = sizeOf(network, countIn(network, Network.layers));
    const spare = column(network, scratch, 2);
    for (let i = 0; i < rows; i++) setI32(scratch, i, <i32>getF64(targets, getI32(order, from + i)));
    if (outputs == 1) return binaryLoss(scores, rows, scratch, weights, spare);
    return softmaxLoss(scores, rows, outputs, scratch, weights, spare);
  }
  let loss: f64 = 0;
  for (let i = 0; i < rows; i++) {
    const residual = getF64(scores, i) - getF64(targets, getI32(order, from + i));
    setF64(scores, i, getF64(weights, i) * residual);
    loss += getF64(scores, i) * residual;
  }
  return loss / 2;
}

/** Where a shard starts: shards are as even as whole tiles of four rows allow. */
function shardStart(shard: i32, shards: i32, rows: i32): i32 {
  return lesser(rows, 4 * <i32>Math.ceil((<f64>shard * rows) / (4 * shards)));
}

/**
 * Cuts order[0, rows) into `shards`, and adds the summed loss and gradient of each shard in [from, to) into
 * that shard's own gradient. Those from `firstFresh` on are cleared first.
 */
export function networkGradient(
  from: i32,
  to: i32,
  scratch: usize,
  network: usize,
  lesson: usize,
  order: usize,
  rows: i32,
  shards: i32,
  firstFresh: i32,
): void {
  const step = countIn(lesson, Lesson.gradientStep);
  const blockRows = countIn(network, Network.blockRows);
  for (let shard = from; shard < to; shard++) {
    const gradient = atF64(addressIn(lesson, Lesson.gradients), shard * step);
    if (shard >= firstFresh) clear(gradient, step);
    const end = shardStart(shard + 1, shards, rows);
    for (let row = shardStart(shard, shards, rows); row < end; row += blockRows) {
      const height = lesser(blockRows, end - row);
      const scores = forward(network, order, row, height, scratch);
      const loss = outputLoss(network, lesson, order, row, height, scores, scratch);
      addF64(gradient, step - 1, loss);
      backward(network, scores, height, gradient, scratch);
    }
  }
}

/** Writes the last layer's scores for order[from, to) into the same rows of `out`. */
export function networkScores(
  from: i32,
  to: i32,
  scratch: usize,
  network: usize,
  order: usize,
  out: usize,
): void {
  const outputs = sizeOf(network, countIn(network, Network.layers));
  const blockRows = countIn(network, Network.blockRows);
  for (let row = from; row < to; row += blockRows) {
    const height = lesser(blockRows, to - row);
    scale(1, forward(network, order, row, height, scratch), atF64(out, row * outputs), height * outputs);
  }
}
