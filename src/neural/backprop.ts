// The cost of a batch, its gradient, and a step along it.
//
// A batch is cut into shards of rows, each with a gradient of its own, and a second job adds those up in
// order and steps θ. The cut depends on the sizes alone, so any number of threads gives the same bits.
import { Lesson } from '../../assembly/neural/propagate.js';
import { CHUNK, Stepper, Update } from '../../assembly/neural/update.js';
import type { Targets } from '../core/epochs.js';
import type { Rows } from '../core/rows.js';
import { load } from '../core/transfer.js';
import type { Block } from '../runtime/block.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { PlacedNetwork, taskRows } from './network.js';
import type { MLPOptions } from './options.js';
import type { Shape } from './shape.js';

export interface Examples {
  X: Rows;
  targets: Targets;
  outputs: number;
  weights: Float64Array | null;
}

const MOST_SHARDS = 16;
/** The values that the shards' gradients may take together, unless two already take more. */
const SHARD_VALUES = 2 ** 24;
/** Operations, some 20 µs, below which a shard does not repay a thread. */
const LEAST_SHARD_COST = 400_000;
/** What updating a parameter costs, in operations of a matrix product. */
const UPDATE_COST = 100;
/** Room after a gradient for its loss, which keeps gradients on separate cache lines. */
const LOSS_ROOM = 8;

function stepperOf({ solver, nesterovsMomentum }: MLPOptions): Stepper {
  if (solver === 'sgd') return nesterovsMomentum ? Stepper.nesterov : Stepper.momentum;
  return solver === 'adam' ? Stepper.adam : Stepper.none;
}

/** The values that the solver remembers for each parameter. */
export function momentsPerParameter({ solver }: MLPOptions): number {
  return { adam: 2, sgd: 1, lbfgs: 0 }[solver];
}

export class Backprop {
  readonly network: PlacedNetwork;
  /** θ in its first row, then a row for each kind of moment. */
  readonly #parameters: Block;
  readonly #gradients: Block;
  readonly #squaredWeights: Block;
  readonly #table: Block;
  readonly #lesson: number;
  readonly #update: number;
  readonly #order: number;
  readonly #rowCost: number;
  readonly #shardRows: number;
  #rows: Int32Array = new Int32Array(0);

  /** Claims the memory for batches of up to `batchSize` rows, so that a network too large is refused at once. */
  constructor(
    private readonly ws: Workspace,
    private readonly examples: Examples,
    private readonly shape: Shape,
    private readonly options: MLPOptions,
    batchSize: number,
  ) {
    const { X, targets, weights } = examples;
    const padded = CHUNK * Math.ceil(shape.parameterCount / CHUNK);
    this.#rowCost = 6 * shape.parameterCount;
    this.#shardRows = Math.max(taskRows(this.#rowCost), Math.ceil(LEAST_SHARD_COST / this.#rowCost));
    const affordable = Math.max(2, Math.floor(SHARD_VALUES / padded));
    const shards = Math.min(MOST_SHARDS, affordable, Math.ceil(batchSize / this.#shardRows));
    const copies = 1 + momentsPerParameter(options);
    ws.expect(X.rows * (X.cols + 3) + (copies + shards) * padded);

    this.#table = ws.block(X.rows, X.cols);
    this.#parameters = ws.block(copies, padded);
    this.#gradients = ws.block(shards, padded + LOSS_ROOM);
    this.#squaredWeights = ws.block(padded / CHUNK, 1);
    this.#order = ws.bytes(4 * X.rows);
    ws.kernels.clear(this.#parameters.address, copies * padded);
    this.network = new PlacedNetwork(ws, shape, options, this.#parameters.address, this.#table);
    const gradients = { gradients: this.#gradients.address, gradientStep: this.#gradients.cols };
    this.#lesson = ws.words(Lesson, {
      classifies: Number(targets instanceof Int32Array),
      targets: ws.put(targets).address,
      weights: weights ? ws.put(weights).address : 0,
      ...gradients,
    });
    this.#update = ws.record(Update, {
      stepper: stepperOf(options),
      theta: this.#parameters.address,
      weightCount: shape.weightCount,
      alpha: options.alpha,
      ...gradients,
      firstMoments: this.#parameters.at(1),
      secondMoments: this.#parameters.at(2),
      beta1: options.solver === 'adam' ? options.beta1 : options.momentum,
      beta2: options.beta2,
      epsilon: options.epsilon,
      squaredWeights: this.#squaredWeights.address,
    });
  }

  *loadTable(): Work {
    yield* load(this.ws, this.examples.X, this.#table);
  }

  get theta(): Float64Array {
    return this.ws.read(this.#parameters.address, this.shape.parameterCount);
  }

  set theta(values: Float64Array) {
    this.ws.write(this.#parameters.address, values);
  }

  get moments(): Float64Array[] {
    const { parameterCount } = this.shape;
    return Array.from({ length: this.#parameters.rows - 1 }, (_, i) =>
      this.ws.read(this.#parameters.at(i + 1), parameterCount),
    );
  }

  set moments(moments: Float64Array[]) {
    for (const [i, values] of moments.entries()) this.ws.write(this.#parameters.at(i + 1), values);
  }

  /** That of the last batch. */
  get gradient(): Float64Array {
    return this.ws.read(this.#gradients.address, this.shape.parameterCount);
  }

  get isFinite(): boolean {
    const { address, rows, cols } = this.#parameters;
    return !Number.isNaN(this.ws.kernels.magnitude(address, rows * cols));
  }

  /** Sets the rows that batches are taken from. Each must have some weight. */
  arrange(rows: Int32Array): void {
    this.#rows = rows;
    this.ws.ints.set(rows, this.#order / 4);
  }

  /** Steps θ on the arranged rows [from, to), if the solver takes such steps. Returns their cost before the step. */
  *step(from: number, to: number, rate: number): Work<number> {
    const { ws } = this;
    const shards = yield* this.#accumulate(from, to);
    const { weights } = this.examples;
    let totalWeight = weights ? 0 : to - from;
    if (weights) for (let i = from; i < to; i++) totalWeight += weights[this.#rows[i]];
    const chunks = this.#squaredWeights.rows;
    yield ws.each(
      'updateNetwork',
      { count: chunks, cost: CHUNK * UPDATE_COST },
      this.#update,
      shards,
      totalWeight,
      rate,
    );
    let cost = 0;
    for (let chunk = 0; chunk < chunks; chunk++) cost += ws.get(this.#squaredWeights, chunk);
    cost *= this.options.alpha / 2;
    for (let shard = 0; shard < shards; shard++)
      cost += ws.get(this.#gradients, shard, this.#gradients.cols - 1);
    return cost / totalWeight;
  }

  /** Returns the number of shards used. A large batch goes through them a slab at a time, which keeps tasks short. */
  *#accumulate(from: number, to: number): Work<number> {
    const { record, scratch } = this.network;
    const slab = this.#gradients.rows * this.#shardRows;
    let used = 0;
    for (let start = from; start < to; start += slab) {
      const rows = Math.min(slab, to - start);
      const shards = Math.ceil(rows / this.#shardRows);
      const extent = { count: shards, cost: (this.#rowCost * rows) / shards };
      const order = this.#order + 4 * start;
      yield* this.ws.eachWithScratch(
        'networkGradient',
        extent,
        scratch,
        record,
        this.#lesson,
        order,
        rows,
        shards,
        used,
      );
      used = Math.max(used, shards);
    }
    return used;
  }
}
