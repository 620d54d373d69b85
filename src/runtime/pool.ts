import type { Backend } from './backend.js';
import { CallersBoard } from './board.js';
import { workerScript } from './embedded/worker.js';
import { startWorker } from './host.js';
import type { Kit } from './kit.js';
import type { WorkerSetup } from './worker.js';

/** Operations, about 2 ms of them, that must have been worth sharing before a worker repays its start. */
const WORK_TO_START = 2e7;
/** Values, 8 MiB of them, whose job is sure to be worth that. */
const VALUES_TO_START = 2 ** 20;

/** The workers of one Wasm memory. Nobody waits for them: they join jobs once they are running. */
export class Pool {
  readonly #board = new CallersBoard();
  readonly #shared: NonNullable<Backend['shared']>;
  #workers = 0;
  #workSeen = 0;
  #busy = false;
  #closed = false;

  /** @internal */
  constructor(
    shared: NonNullable<Backend['shared']>,
    /** The kits that its workers can run. */
    readonly kits: readonly Kit[],
    readonly threads: number,
  ) {
    this.#shared = shared;
  }

  /** The board, for a job of this size; null when the caller should work alone. */
  borrow(tasks: number, operations: number): CallersBoard | null {
    this.#workSeen += operations;
    if (this.#busy || this.#closed || this.#workSeen < WORK_TO_START) return null;
    this.#hire(Math.min(tasks, this.threads) - 1);
    this.#busy = true;
    return this.#board;
  }

  /** Starts workers for a job on this many values, so that they are running by the time it has been copied in. */
  anticipate(values: number): void {
    if (values < VALUES_TO_START || this.#closed) return;
    this.#workSeen += WORK_TO_START;
    this.#hire(Math.min(Math.ceil((2 * values) / VALUES_TO_START), this.threads) - 1);
  }

  giveBack(): void {
    this.#busy = false;
  }

  close(): void {
    this.#closed = true;
    this.#board.close();
  }

  #hire(workers: number): void {
    try {
      while (this.#workers < workers) {
        const { memory, moduleOf } = this.#shared;
        const kits = this.kits.map((kit) => ({ module: moduleOf(kit), names: [...kit.numbers.keys()] }));
        const setup: WorkerSetup = { kits, memory, board: this.#board.buffer, thread: ++this.#workers };
        startWorker(workerScript, setup);
      }
    } catch {
      // The host forbids workers, or has run out of them. Those already started go on.
      this.#workers = Infinity;
    }
  }
}
