/** Blocks start on a cache line, so that threads writing neighbouring blocks do not share one. */
export const ALIGNMENT = 64;

export function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}

/** Hands out ranges of addresses, lowest first, so that memory which was touched once is used again. */
export class Allocator {
  /** The free ranges, in order, as start, end, start, end, … The last one never ends. */
  readonly #free: number[];
  /** Bytes handed out and not yet returned. */
  lent = 0;

  constructor(start: number) {
    this.#free = [start, Infinity];
  }

  /** The address of `bytes` bytes; `bytes` is a positive multiple of ALIGNMENT. */
  allocate(bytes: number): number {
    const free = this.#free;
    let i = 0;
    while (free[i + 1] - free[i] < bytes) i += 2;
    const address = free[i];
    free[i] += bytes;
    if (free[i] === free[i + 1]) free.splice(i, 2);
    this.lent += bytes;
    return address;
  }

  release(address: number, bytes: number): void {
    const free = this.#free;
    let i = 0;
    while (free[i] < address) i += 2;
    if (free[i] === address + bytes) free[i] = address;
    else free.splice(i, 0, address, address + bytes);
    if (i > 0 && free[i - 1] === address) free.splice(i - 1, 2);
    this.lent -= bytes;
  }
}
