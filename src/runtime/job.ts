import { PAGE_BYTES } from './backend.js';
import type { CallersBoard } from './board.js';
import type { Engine } from './engine.js';
import { ThetamlError } from './errors.js';
import type { Pool } from './pool.js';
import { runTask, taskCount, type Plan } from './tasks.js';
import type { Tasks } from './work.js';

/** The tasks of one plan. They go on the pool's board when it is free; otherwise the caller runs them all. */
export class Job implements Tasks {
  readonly kind = 'tasks';
  readonly #engine: Engine;
  readonly #pool: Pool | null;
  readonly #plan: Plan;
  readonly #operations: number;
  #board: CallersBoard | null = null;
  #next = 0;

  constructor(engine: Engine, pool: Pool | null, plan: Plan, operations: number) {
    this.#engine = engine;
    this.#pool = pool;
    this.#plan = plan;
    this.#operations = operations;
  }

  start(): void {
    this.#board = this.#pool?.borrow(taskCount(this.#plan), this.#operations) ?? null;
    this.#board?.post(this.#plan, this.#engine.heap.byteLength / PAGE_BYTES, this.#pool?.threads ?? 1);
  }

  runOne(): boolean {
    const { kernelList } = this.#engine;
    if (this.#board) return this.#board.work(kernelList, 0);
    if (this.finished) return false;
    runTask(kernelList, this.#plan, this.#next++, 0);
    return true;
  }

  get finished(): boolean {
    return this.#board?.finished ?? this.#next === taskCount(this.#plan);
  }

  end(): void {
    if (!this.#board) return;
    this.#board.settle();
    this.#pool?.giveBack();
    if (this.#board.failed)
      throw new ThetamlError('A kernel stopped with a fault. This is a bug in thetaml: please report it.');
  }
}
