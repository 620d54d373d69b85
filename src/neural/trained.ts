// The fitted state of a network, and the rules for a saved one.
import { plateauRule, type Plateau } from '../core/epochs.js';
import type { StateRules } from '../core/estimator.js';
import { arrayOf, boolean, floats, integer, nonNegative, oneOf } from '../core/rules.js';
import { momentsPerParameter } from './backprop.js';
import type { MLPOptions } from './options.js';
import type { Shape } from './shape.js';

/** Where a stochastic solver stands: with θ, all that `partialFit` needs to go on. */
export interface Momentum {
  /** Adam's running means of the gradient and of its square, or SGD's velocity. */
  moments: Float64Array[];
  /** The steps taken. */
  batches: number;
  rowsSeen: number;
  plateau: Plateau;
  /** The cost of a network that has learned nothing, which a blow-up is measured against. */
  untrainedCost: number;
}

export interface TrainedNetwork extends Momentum {
  theta: Float64Array;
  converged: boolean;
  nIter: number;
  costHistory: Float64Array;
  validationScores: Float64Array | null;
}

export function networkRules(
  { nIter }: TrainedNetwork,
  { parameterCount }: Shape,
  options: MLPOptions,
): StateRules<TrainedNetwork> {
  const isStochastic = options.solver !== 'lbfgs';
  const kinds = momentsPerParameter(options);
  const parameters = floats(parameterCount);
  return {
    theta: parameters,
    converged: boolean(),
    nIter: integer(0),
    costHistory: floats(isStochastic ? nIter : nIter + 1),
    validationScores:
      isStochastic && options.earlyStopping ? floats(nIter, (score) => score <= 1) : oneOf(null),
    moments: arrayOf(kinds, `a list of ${kinds}, each ${parameters.expects}`, (item) =>
      parameters.accepts(item),
    ),
    batches: integer(0),
    rowsSeen: integer(0),
    plateau: plateauRule(),
    untrainedCost: nonNegative(),
  };
}

/** Buffers made by `appended`, with the number of values written to each. */
let written: WeakMap<ArrayBufferLike, number> | undefined;

/** A history with one more value. Successive ones share a buffer, so a long run of `partialFit` stays linear in time. */
export function appended(history: Float64Array, value: number): Float64Array {
  written ??= new WeakMap();
  let { buffer } = history;
  if (written.get(buffer) !== history.length || buffer.byteLength === history.byteLength) {
    const roomier = new Float64Array(2 * history.length + 1);
    roomier.set(history);
    buffer = roomier.buffer;
  }
  const longer = new Float64Array(buffer, 0, history.length + 1);
  longer[history.length] = value;
  written.set(buffer, longer.length);
  return longer;
}
