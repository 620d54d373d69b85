// The shared memory through which a caller and its workers divide one job at a time.
//
// A thread claims a task by counting UNCLAIMED down, and reads the plan only afterwards. The job cannot
// end while it holds a claim, so a late worker never runs one job's task with another's plan.
//
// The tasks are cut into lanes, and a thread takes from its own lane while that lasts. Job after job, it then meets
// the same rows, which are still in its cache.
import { runTask, taskCount, type Kernel, type Plan } from './tasks.js';

const POSTS = 0;
const UNCLAIMED = 1;
const UNFINISHED = 2;
const FAILED = 3;
const CLOSED = 4;
const PAGES = 5;
const LANES = 6;
/** The rest of the counters: how many tasks have been asked of each lane. */
const TAKEN = 8;
const COUNTERS = 16;
const BOARD_BYTES = 256;

/** Polls before sleeping, about 0.2 ms: jobs come in bursts, and waking a thread takes longer than many tasks. */
const SPINS = 20_000;

/** What every thread does at the board. This half alone goes into the script of a worker. */
export class Board {
  protected readonly counters: Int32Array;
  protected readonly plan: Float64Array;
  #maySleep = true;

  constructor(readonly buffer = new SharedArrayBuffer(BOARD_BYTES)) {
    this.counters = new Int32Array(buffer, 0, COUNTERS);
    this.plan = new Float64Array(buffer, 4 * COUNTERS);
  }

  /** The size of the Wasm memory when the job was posted. */
  get pages(): number {
    return Atomics.load(this.counters, PAGES);
  }

  /** Claims a task and runs it. False when none is left. */
  work(kernels: Kernel[], thread: number, prepare?: () => void): boolean {
    // Looking first keeps a caller that polls from counting all the way round to a positive number.
    if (Atomics.load(this.counters, UNCLAIMED) <= 0) return false;
    if (Atomics.sub(this.counters, UNCLAIMED, 1) <= 0) return false;
    try {
      prepare?.();
      const plan = this.#readPlan();
      runTask(kernels, plan, this.#take(thread, taskCount(plan)), thread);
    } catch {
      Atomics.store(this.counters, FAILED, 1);
    }
    if (Atomics.sub(this.counters, UNFINISHED, 1) === 1) Atomics.notify(this.counters, UNFINISHED);
    return true;
  }

  /** A worker's life: it takes tasks until the board is closed. */
  serve(kernels: Kernel[], thread: number, prepare: () => void): void {
    for (;;) {
      const posts = Atomics.load(this.counters, POSTS);
      if (Atomics.load(this.counters, CLOSED) !== 0) return;
      while (this.work(kernels, thread, prepare));
      this.awaitChange(POSTS, posts);
    }
  }

  /** The task that a claim entitles to. There are no more claims than tasks, so some lane has one. */
  #take(lane: number, tasks: number): number {
    for (const lanes = this.counters[LANES]; ; lane++) {
      lane %= lanes;
      const task = Math.ceil((lane * tasks) / lanes) + Atomics.add(this.counters, TAKEN + lane, 1);
      if (task < ((lane + 1) * tasks) / lanes) return task;
    }
  }

  #readPlan(): Plan {
    const slots = this.plan;
    const args: number[] = [];
    for (let i = 0; i < slots[5]; i++) args.push(slots[6 + i]);
    return {
      kernel: slots[0],
      count: slots[1],
      grain: slots[2],
      taskStride: slots[3],
      threadStride: slots[4],
      args,
    };
  }

  protected awaitChange(counter: number, value: number): void {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(this.counters, counter) !== value) return;
    try {
      if (this.#maySleep) Atomics.wait(this.counters, counter, value);
    } catch {
      // A browser's main thread may only poll.
      this.#maySleep = false;
    }
  }
}

/** What only the caller does. */
export class CallersBoard extends Board {
  get finished(): boolean {
    return Atomics.load(this.counters, UNFINISHED) === 0;
  }

  get failed(): boolean {
    return Atomics.load(this.counters, FAILED) !== 0;
  }

  post(plan: Plan, pages: number, threads: number): void {
    const { kernel, count, grain, taskStride, threadStride, args } = plan;
    this.plan.set([kernel, count, grain, taskStride, threadStride, args.length, ...args]);
    this.counters.fill(0, TAKEN)[LANES] = Math.min(threads, COUNTERS - TAKEN);
    Atomics.store(this.counters, PAGES, pages);
    Atomics.store(this.counters, FAILED, 0);
    Atomics.store(this.counters, UNFINISHED, taskCount(plan));
    Atomics.store(this.counters, UNCLAIMED, taskCount(plan));
    this.#wakeWorkers();
  }

  /** Withdraws the tasks that nobody has claimed, and waits for the others. */
  settle(): void {
    Atomics.sub(this.counters, UNFINISHED, Math.max(0, Atomics.exchange(this.counters, UNCLAIMED, 0)));
    for (let left; (left = Atomics.load(this.counters, UNFINISHED)) > 0;) this.awaitChange(UNFINISHED, left);
  }

  close(): void {
    Atomics.store(this.counters, CLOSED, 1);
    this.#wakeWorkers();
  }

  #wakeWorkers(): void {
    Atomics.add(this.counters, POSTS, 1);
    Atomics.notify(this.counters, POSTS);
  }
}
