import { aligned } from './allocator.js';
import type { Kernels } from './backend.js';
import { Block } from './block.js';
import { baseKit } from './embedded/base.js';
import type { Engine } from './engine.js';
import { currentEngine, watchMemory } from './engines.js';
import { Job } from './job.js';
import type { Kit } from './kit.js';
import type { Pool } from './pool.js';
import type { Resident } from './residents.js';
import { runTask, taskCount, type Plan } from './tasks.js';
import type { Step, Work } from './work.js';

/** A kernel's arguments after the first two, and after the first three. */
type AfterRange<Kernel> = Kernel extends (from: number, to: number, ...rest: infer Rest) => unknown
  ? Rest & number[]
  : never;
type AfterOwn<Kernel> = AfterRange<Kernel> extends [number, ...infer Rest] ? Rest & number[] : never;

/** How large a job is: `count` items of about `cost` arithmetic operations each. */
export interface Extent {
  count: number;
  cost: number;
  /** The fewest items worth a task of their own. */
  least?: number;
}

/** Operations in a task, some 20 µs: enough to hide the cost of claiming it. */
const TASK_OPERATIONS = 200_000;
/** Partial results in one sum. More would cost more to add up than they save. */
const MOST_PARTIALS = 64;

/** Scratch memory lent for one piece of work, and the kernels that compute in it. */
export class Workspace<Own extends object = Kernels> {
  readonly kernels: Own;
  readonly #kit: Kit;
  readonly #engine: Engine;
  /** Fixed for the life of the workspace, since scratch is sized by its thread count. */
  readonly #pool: Pool | null;
  /** Address, size, address, size, … in the order lent. */
  readonly #loans: number[];
  readonly #residents: Resident[];

  constructor(engine: Engine, kit: Kit = baseKit, whole?: Workspace<object>) {
    this.kernels = engine.kernelsOf(kit) as Own;
    this.#kit = kit;
    this.#engine = engine;
    this.#pool = whole ? whole.#pool : engine.pool;
    this.#loans = whole ? whole.#loans : [];
    this.#residents = whole ? whole.#residents : [];
  }

  /** The same workspace, with the kernels of another kit. */
  using<Other extends object>(kit: Kit<Other>): Workspace<Other> {
    return new Workspace(this.#engine, kit, this);
  }

  /**
   * All of the memory. Any allocation or yield may replace it, so never hold it across one. Start a loop over it at
   * `address >>> 3`: a quotient may be a double, which makes the loop several times slower.
   */
  get heap(): Float64Array {
    return this.#engine.heap;
  }

  /** The same memory as `heap`, and as short-lived. */
  get ints(): Int32Array {
    return this.#engine.ints;
  }

  get threads(): number {
    return this.#pool?.threads ?? 1;
  }

  /** Refuses, before it starts, a job that will need `count` more values than the memory can hold; else readies workers for it. */
  expect(count: number): void {
    this.#engine.checkRoom(8 * count);
    this.#pool?.anticipate(count);
  }

  /** The address of `count` bytes, with whatever the memory last held. */
  bytes(count: number): number {
    const size = aligned(Math.max(1, count));
    const address = this.#engine.allocate(size);
    this.#loans.push(address, size);
    return address;
  }

  floats(count: number): number {
    return this.bytes(8 * count);
  }

  /**
   * The address of `count` bytes that outlive the workspace, for as long as there is room. `fill` writes them
   * unless they are still there from an earlier call with this `key`, which must never change.
   */
  resident(key: object, count: number, fill: (address: number) => void): number {
    const engine = this.#engine;
    const resident = engine.residents.enter(key, aligned(Math.max(1, count)), fill);
    this.#residents.push(resident);
    engine.highWater = Math.max(engine.highWater, resident.address + resident.bytes);
    return resident.address;
  }

  /** The address of a copy of `values`, as i32. */
  putInts(values: ArrayLike<number>): number {
    const address = this.bytes(4 * values.length);
    this.ints.set(values, address / 4);
    return address;
  }

  readInts(address: number, count: number): Int32Array {
    return this.ints.slice(address / 4, address / 4 + count);
  }

  block(rows: number, cols: number): Block {
    return new Block(this.floats(rows * cols), rows, cols);
  }

  /** A copy of `values`, as one column. */
  put(values: ArrayLike<number>): Block {
    const column = this.block(values.length, 1);
    this.write(column.address, values);
    return column;
  }

  /** Named arguments for a kernel that has too many for a list. `layout` is the enum that the kernel reads them by. */
  record<Layout extends Record<string, unknown>>(
    layout: Layout,
    fields: Record<keyof Layout, number>,
  ): number {
    const names = Object.keys(fields);
    const address = this.floats(names.length);
    for (const name of names) this.heap[address / 8 + (layout[name] as number)] = fields[name];
    return address;
  }

  /** A record of counts and addresses alone, as i32, for assembly/words.ts to read. */
  words<Layout extends Record<string, unknown>>(
    layout: Layout,
    fields: Record<keyof Layout, number>,
  ): number {
    const names = Object.keys(fields);
    const address = this.bytes(4 * names.length);
    const { ints } = this;
    for (const name of names) ints[address / 4 + (layout[name] as number)] = fields[name];
    return address;
  }

  write(address: number, values: ArrayLike<number>): void {
    this.heap.set(values, address / 8);
  }

  read(address: number, count: number): Float64Array {
    return this.heap.slice(address / 8, address / 8 + count);
  }

  get(block: Block, i: number, j = 0): number {
    return this.heap[block.at(i, j) >>> 3];
  }

  set(block: Block, i: number, j: number, value: number): void {
    this.heap[block.at(i, j) >>> 3] = value;
  }

  /** A copy of the first column of `block`. */
  column(block: Block): Float64Array {
    const values = new Float64Array(block.rows);
    for (let i = 0; i < values.length; i++) values[i] = this.get(block, i);
    return values;
  }

  /** `releaseTo(mark())` returns early what was lent between the two calls. */
  mark(): number {
    return this.#loans.length;
  }

  releaseTo(mark: number): void {
    const loans = this.#loans;
    for (let i = loans.length - 2; i >= mark; i -= 2) this.#engine.release(loans[i], loans[i + 1]);
    while (loans.length > mark) loans.pop();
  }

  /** Returns all that was lent, and lets go of the residents. */
  close(): void {
    this.releaseTo(0);
    for (let resident; (resident = this.#residents.pop());) this.#engine.residents.leave(resident);
  }

  /** To be yielded: `kernel(from, to, ...args)` over all items, on every thread. */
  each<Name extends keyof Own & string>(kernel: Name, extent: Extent, ...args: AfterRange<Own[Name]>): Step {
    return this.#job(kernel, extent, grainOf(extent), args);
  }

  /** `kernel(from, to, scratch, ...args)` over all items, where each thread has `size` values of scratch. */
  *eachWithScratch<Name extends keyof Own & string>(
    kernel: Name,
    extent: Extent,
    size: number,
    ...args: AfterOwn<Own[Name]>
  ): Work {
    const mark = this.mark();
    const grain = grainOf(extent);
    const stride = aligned(8 * size);
    const scratch = this.floats((stride / 8) * (grain < extent.count ? this.threads : 1));
    yield this.#job(kernel, extent, grain, [scratch, ...args], 0, stride);
    this.releaseTo(mark);
  }

  /**
   * The sum over tasks of the `size` values that `kernel(from, to, sums, ...args)` adds into. The tasks, and
   * the order of adding them, depend on the extent alone, so any number of threads gives the same bits.
   */
  *sum<Name extends keyof Own & string>(
    kernel: Name,
    extent: Extent,
    size: number,
    ...args: AfterOwn<Own[Name]>
  ): Work<Float64Array> {
    const mark = this.mark();
    const grain = Math.max(grainOf(extent), Math.ceil(extent.count / MOST_PARTIALS));
    const partials = this.block(taskCount({ count: extent.count, grain }), aligned(8 * size) / 8);
    this.#engine.kernels.clear(partials.address, partials.rows * partials.cols);
    yield this.#job(kernel, extent, grain, [partials.address, ...args], 8 * partials.cols);
    for (let task = 1; task < partials.rows; task++)
      this.#engine.kernels.axpy(1, partials.at(task), partials.address, size);
    const sums = this.read(partials.address, size);
    this.releaseTo(mark);
    return sums;
  }

  /** A job of one task is done on the spot. */
  #job(
    name: string,
    { count, cost }: Extent,
    grain: number,
    args: number[],
    taskStride = 0,
    threadStride = 0,
  ): Step {
    const engine = this.#engine;
    const plan: Plan = {
      kernel: this.#kit.numbers.get(name) ?? -1,
      count,
      grain,
      taskStride,
      threadStride,
      args,
    };
    if (count > grain) return new Job(engine, this.#pool, plan, count * cost);
    if (count > 0) runTask(engine.kernelList, plan, 0, 0);
    return undefined;
  }
}

function grainOf({ cost, least = 1 }: Extent): number {
  return Math.ceil(TASK_OPERATIONS / Math.max(1, cost) / least) * least;
}

/** Lends `body` a workspace, and takes it back however `body` ends. */
export function* withWorkspace<Result>(body: (ws: Workspace) => Work<Result>): Work<Result> {
  const engine = currentEngine();
  const ws = new Workspace(engine);
  try {
    return yield* body(ws);
  } finally {
    ws.close();
    watchMemory(engine);
  }
}
