// From the shards' gradients to a step of θ, a chunk of parameters at a time, while it is in cache.
// Every array here is padded with zeros to a whole number of chunks.
/* eslint-disable @typescript-eslint/no-unsafe-enum-assignment -- a record holds its enums as numbers */
import { lesser } from '../machine/integer';
import { addF64, atF64, getF64, setF64 } from '../machine/memory';
import { adamStep } from '../machine/neuron';
import { axpy, dot, scale } from '../machine/vector';

export const CHUNK = 128;

/** The weights and moments of a dead unit decay without end, and subnormal numbers are slow: far below this they become 0. */
const FLOOR: f64 = 1e-100;

export enum Stepper {
  /** Only works out the gradient. */
  none,
  adam,
  momentum,
  nesterov,
}

/** The fields of the record that describes an update. */
export enum Update {
  stepper,
  theta,
  weightCount,
  alpha,
  gradients,
  gradientStep,
  /** Adam's running mean of the gradient, or the velocity. */
  firstMoments,
  secondMoments,
  /** Adam's β₁, or the momentum. */
  beta1,
  beta2,
  epsilon,
  /** Receives, for each chunk, the sum of its squared weights before the step. */
  squaredWeights,
}

/** Leaves the gradient of (loss + α/2 ‖W‖²) / totalWeight in the first shard's place, and steps along it. */
export function updateNetwork(
  from: i32,
  to: i32,
  update: usize,
  shards: i32,
  totalWeight: f64,
  rate: f64,
): void {
  const step = <i32>getF64(update, Update.gradientStep);
  for (let chunk = from; chunk < to; chunk++) {
    const start = chunk * CHUNK;
    const theta = atF64(<usize>getF64(update, Update.theta), start);
    const gradient = atF64(<usize>getF64(update, Update.gradients), start);
    for (let shard = 1; shard < shards; shard++) axpy(1, atF64(gradient, shard * step), gradient, CHUNK);
    const weightsLeft = <i32>getF64(update, Update.weightCount) - start;
    const weights = weightsLeft > 0 ? lesser(CHUNK, weightsLeft) : 0;
    axpy(getF64(update, Update.alpha), theta, gradient, weights);
    scale(1 / totalWeight, gradient, gradient, CHUNK);
    setF64(<usize>getF64(update, Update.squaredWeights), chunk, dot(theta, theta, weights));
    stepChunk(update, start, theta, gradient, rate);
  }
}

function stepChunk(update: usize, start: i32, theta: usize, gradient: usize, rate: f64): void {
  const stepper = <Stepper>(<i32>getF64(update, Update.stepper));
  const first = atF64(<usize>getF64(update, Update.firstMoments), start);
  const beta1 = getF64(update, Update.beta1);
  if (stepper == Stepper.adam) {
    const second = atF64(<usize>getF64(update, Update.secondMoments), start);
    const beta2 = getF64(update, Update.beta2);
    adamStep(
      theta,
      gradient,
      first,
      second,
      CHUNK,
      rate,
      beta1,
      beta2,
      getF64(update, Update.epsilon),
      FLOOR,
    );
  } else if (stepper != Stepper.none) {
    for (let j = 0; j < CHUNK; j++) {
      const push = rate * getF64(gradient, j);
      const velocity = beta1 * getF64(first, j) - push + FLOOR - FLOOR;
      setF64(first, j, velocity);
      addF64(theta, j, stepper == Stepper.nesterov ? beta1 * velocity - push : velocity);
    }
  }
}
