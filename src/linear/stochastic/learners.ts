// The hyperplanes being learned, in a workspace: each a record followed by its vectors.
import { Learner, LEARNER_FIELDS } from '../../../assembly/stochastic/records.js';
import { Matrix } from '../../core/matrix.js';
import { aligned } from '../../runtime/allocator.js';
import type { Block } from '../../runtime/block.js';
import type { Workspace } from '../../runtime/workspace.js';
import { penaltiesOf, type SGDOptions } from './options.js';
import type { Descended } from './state.js';

type Vector = Learner.weights | Learner.shrinkage | Learner.sums;

export class Learners {
  /** A row for each learner. Rows share no cache line, since threads write to them at once. */
  readonly block: Block;

  /** `positives` has the class that each learner tells from the rest. They start from zeros. */
  constructor(
    private readonly ws: Workspace,
    positives: number[],
    private readonly cols: number,
    private readonly options: SGDOptions,
  ) {
    const vectors: Vector[] = [Learner.weights];
    if (penaltiesOf(options).l1 > 0) vectors.push(Learner.shrinkage);
    if (options.average) vectors.push(Learner.sums);
    const block = ws.block(positives.length, aligned(8 * (LEARNER_FIELDS + vectors.length * (cols + 1))) / 8);
    ws.kernels.clear(block.address, block.rows * block.cols);
    for (const [k, positive] of positives.entries()) {
      ws.set(block, k, Learner.isActive, 1);
      ws.set(block, k, Learner.positive, positive);
      ws.set(block, k, Learner.scale, 1);
      for (const [i, vector] of vectors.entries())
        ws.set(block, k, vector, block.at(k, LEARNER_FIELDS + i * (cols + 1)));
    }
    this.block = block;
  }

  get(k: number, field: Learner): number {
    return this.ws.get(this.block, k, field);
  }

  set(k: number, field: Learner, value: number): void {
    this.ws.set(this.block, k, field, value);
  }

  restore({ coef, intercept, steps, growth, shrinkage, latest }: Descended): void {
    const { ws, cols } = this;
    const averaged = Math.max(0, steps + 1 - Number(this.options.average));
    for (let k = 0; k < this.block.rows; k++) {
      const model = this.get(k, latest ? Learner.sums : Learner.weights);
      ws.write(model, coef.data.subarray(k * cols, (k + 1) * cols));
      ws.write(model + 8 * cols, [intercept[k]]);
      this.set(k, Learner.growth, growth[k]);
      if (shrinkage) ws.write(this.get(k, Learner.shrinkage), shrinkage.row(k));
      if (!latest) continue;
      ws.kernels.scale(averaged, model, model, cols + 1);
      ws.write(this.get(k, Learner.weights), latest.row(k));
      this.set(k, Learner.averaged, averaged);
    }
  }

  /**
   * Ends a learner's epoch, and returns the mean loss met on the way plus the penalty now. It is not finite
   * if anything has overflowed.
   */
  closeEpoch(k: number): number {
    const { ws, cols } = this;
    const { l1, l2 } = penaltiesOf(this.options);
    ws.kernels.sgdSettle(this.block.at(k), cols);
    if (Number.isNaN(ws.kernels.magnitude(this.block.at(k), this.block.cols))) return NaN;
    const weights = this.get(k, Learner.weights);
    let cost = this.get(k, Learner.lossSum) / this.get(k, Learner.weightSum) || 0;
    if (l2 > 0) cost += (l2 / 2) * ws.kernels.dot(weights, weights, cols);
    if (l1 > 0)
      for (const weight of this.#view(k, Learner.weights).subarray(0, cols)) cost += l1 * Math.abs(weight);
    this.set(k, Learner.lossSum, 0);
    this.set(k, Learner.weightSum, 0);
    return cost;
  }

  /** What they have learned by the end of an epoch. */
  harvest(): Omit<Descended, 'converged' | 'nIter' | 'steps'> {
    const { cols } = this;
    const coef = new Matrix(this.block.rows, cols);
    const intercept = new Float64Array(coef.rows);
    for (let k = 0; k < coef.rows; k++) {
      const averaged = this.get(k, Learner.averaged);
      const model =
        averaged > 0
          ? this.#view(k, Learner.sums).map((sum) => sum / averaged)
          : this.#view(k, Learner.weights);
      coef.data.set(model.subarray(0, cols), k * cols);
      intercept[k] = model[cols];
    }
    return {
      coef,
      intercept,
      growth: intercept.map((_, k) => this.get(k, Learner.growth)),
      shrinkage: this.get(0, Learner.shrinkage) > 0 ? this.#gather(Learner.shrinkage) : null,
      latest: this.options.average ? this.#gather(Learner.weights) : null,
    };
  }

  #view(k: number, vector: Vector): Float64Array {
    const start = this.get(k, vector) / 8;
    return this.ws.heap.subarray(start, start + this.cols + 1);
  }

  #gather(vector: Vector): Matrix {
    const all = new Matrix(this.block.rows, this.cols + 1);
    for (let k = 0; k < all.rows; k++) all.data.set(this.#view(k, vector), k * all.cols);
    return all;
  }
}
