// Models that stay in working memory between calls, so that predicting one row copies nothing again.

/** Past either bound the least recently used leave. One in use never does, so a larger model stays on its own. */
const MOST_BYTES = 256 * 2 ** 20;
const MOST_RESIDENTS = 1024;

export interface Resident {
  readonly address: number;
  readonly bytes: number;
  /** The workspaces that are using it. */
  users: number;
}

/** Where residents get their memory. */
export interface Lender {
  readonly lent: number;
  allocate(bytes: number): number;
  release(address: number, bytes: number): void;
}

export class Residents {
  /** What the lender has handed out for residents that nobody is using. */
  idleBytes = 0;
  readonly #lender: Lender;
  /** Weak, so that residence keeps no model alive. */
  readonly #byKey = new WeakMap<object, Resident>();
  /** Those still in memory, least recently used first, each with what it took from the lender. */
  readonly #footprints = new Map<Resident, number>();

  constructor(lender: Lender) {
    this.#lender = lender;
  }

  /** The block kept for `key`, which `fill` writes if it is new. It stays in place until `leave`. */
  enter(key: object, bytes: number, fill: (address: number) => void): Resident {
    const resident = this.#byKey.get(key);
    const footprint = resident && this.#footprints.get(resident);
    if (!resident || !footprint) return this.#admit(key, bytes, fill);
    if (resident.users++ === 0) this.idleBytes -= footprint;
    this.#footprints.delete(resident);
    this.#footprints.set(resident, footprint);
    return resident;
  }

  leave(resident: Resident): void {
    if (--resident.users === 0) this.idleBytes += this.#footprints.get(resident) ?? 0;
  }

  /** Returns the memory of idle residents, oldest first, until `isEnough`; by default, of them all. */
  evict(isEnough = (): boolean => false): void {
    for (const [resident, footprint] of this.#footprints) {
      if (isEnough()) return;
      if (resident.users > 0) continue;
      this.#footprints.delete(resident);
      this.idleBytes -= footprint;
      this.#lender.release(resident.address, resident.bytes);
    }
  }

  #admit(key: object, bytes: number, fill: (address: number) => void): Resident {
    this.evict(() => this.idleBytes + bytes <= MOST_BYTES && this.#footprints.size < MOST_RESIDENTS);
    const lentBefore = this.#lender.lent;
    const resident = { address: this.#lender.allocate(bytes), bytes, users: 1 };
    try {
      fill(resident.address);
    } catch (error) {
      this.#lender.release(resident.address, bytes);
      throw error;
    }
    this.#footprints.set(resident, this.#lender.lent - lentBefore);
    this.#byKey.set(key, resident);
    return resident;
  }
}
