import { Allocator } from './allocator.js';
import { PAGE_BYTES, RESERVED_PAGES, type Backend, type Kernels } from './backend.js';
import { baseKit } from './embedded/base.js';
import { CapacityError } from './errors.js';
import { canShareMemory, coreCount } from './host.js';
import { kits, type Kit } from './kit.js';
import { Pool } from './pool.js';
import { Residents } from './residents.js';
import { settings } from './settings.js';
import type { Kernel } from './tasks.js';

export const MOST_THREADS = 64;

const HEAP_START = RESERVED_PAGES * PAGE_BYTES;

function formatBytes(bytes: number): string {
  return bytes < 2 ** 30 ? `${(bytes / 2 ** 20).toFixed(0)} MiB` : `${(bytes / 2 ** 30).toFixed(2)} GiB`;
}

/** A backend with its memory and its workers. */
export class Engine {
  readonly #allocator = new Allocator(HEAP_START);
  readonly #started = new Map<Kit, object>();
  /** The kernels of the kits in use, by number. */
  readonly kernelList: Kernel[] = [];
  /** Those of the base kit. */
  readonly kernels: Kernels;
  readonly residents = new Residents(this);
  #heap: Float64Array;
  #ints: Int32Array = new Int32Array(0);
  /** The highest address in use since this was last reset. */
  highWater = 0;
  #pool: Pool | null | undefined;

  constructor(readonly backend: Backend) {
    this.#heap = backend.resize(RESERVED_PAGES + 1);
    this.kernels = this.kernelsOf(baseKit);
  }

  /** Starts the kit, the first time. */
  kernelsOf<Own extends object>(kit: Kit<Own>): Own {
    let kernels = this.#started.get(kit);
    if (!kernels) {
      this.#started.set(kit, (kernels = this.backend.kernelsOf(kit)));
      for (const [name, number] of kit.numbers)
        this.kernelList[number] = (kernels as Record<string, Kernel>)[name];
      if (this.#pool && !this.#pool.kits.includes(kit)) this.dismissWorkers();
    }
    return kernels as Own;
  }

  /** All of the memory. Growth replaces it. */
  get heap(): Float64Array {
    return this.#heap;
  }

  set heap(resized: Float64Array) {
    if (resized.length < this.#heap.length) this.residents.evict();
    this.#heap = resized;
  }

  /** The same memory as `heap`. */
  get ints(): Int32Array {
    if (this.#ints.length !== 2 * this.heap.length) this.#ints = new Int32Array(this.heap.buffer);
    return this.#ints;
  }

  /** Bytes that jobs hold now. Idle residents are not among them: they give way. */
  get lent(): number {
    return this.#allocator.lent - this.residents.idleBytes;
  }

  /** Null when the caller's thread is the only one. */
  get pool(): Pool | null {
    if (this.#pool === undefined) {
      const { shared } = this.backend;
      const threads = settings.threads === 'auto' ? Math.min(coreCount(), MOST_THREADS) : settings.threads;
      const usable = shared && threads > 1 && canShareMemory();
      this.#pool = usable ? new Pool(shared, [...kits], threads) : null;
    }
    return this.#pool;
  }

  /** Ends the workers. The next job that wants some starts them under the settings of that time. */
  dismissWorkers(): void {
    this.#pool?.close();
    this.#pool = undefined;
  }

  /** Refuses a job that needs `bytes` more than are lent now, if the memory can never hold that. */
  checkRoom(bytes: number): void {
    if (HEAP_START + this.lent + bytes > this.backend.maxPages * PAGE_BYTES)
      throw this.#tooLarge(this.lent + bytes);
  }

  allocate(bytes: number): number {
    this.checkRoom(bytes);
    return this.#place(bytes);
  }

  release(address: number, bytes: number): void {
    this.#allocator.release(address, bytes);
  }

  #place(bytes: number): number {
    const address = this.#allocator.allocate(bytes);
    const end = address + bytes;
    try {
      if (end > this.heap.byteLength) this.#grow(end);
    } catch (error) {
      this.#allocator.release(address, bytes);
      if (this.residents.idleBytes === 0) throw error;
      this.residents.evict();
      return this.#place(bytes);
    }
    if (end > this.highWater) this.highWater = end;
    return address;
  }

  /** A quarter to spare, where the host has it, keeps the number of growths logarithmic. */
  #grow(bytes: number, spare = 1.25): void {
    const { maxPages } = this.backend;
    if (bytes > maxPages * PAGE_BYTES) throw this.#tooLarge(bytes);
    try {
      this.heap = this.backend.resize(Math.min(maxPages, Math.ceil((spare * bytes) / PAGE_BYTES)));
    } catch (cause) {
      if (spare > 1) {
        this.#grow(bytes, 1);
        return;
      }
      const message = `This job needs ${formatBytes(bytes)} of working memory, and the host refused that much.`;
      throw new CapacityError(`${message} Free some memory, or use fewer rows or columns.`, { cause });
    }
  }

  #tooLarge(bytes: number): CapacityError {
    const limit = formatBytes(this.backend.maxPages * PAGE_BYTES);
    return new CapacityError(
      `This job needs ${formatBytes(bytes)} of working memory, and the limit is ${limit}. Use fewer rows or columns.`,
    );
  }
}
