// The two ways to run the kernels: compiled to Wasm, and as the TypeScript they also are.
import { instantiateSync } from '@assemblyscript/loader';
import * as portable from '../../assembly/index.js';
import { attachHeap } from '../../assembly/machine/memory.portable.js';
import { fromBase64 } from './base64.js';
import { wasmBase64, wasmFingerprint } from './embedded.js';

/* eslint-disable @typescript-eslint/no-empty-object-type */
/** The exports of assembly/index.ts. The published types keep only this empty half, and so need nothing from assembly/. */
export interface Kernels {}
/** @internal */
export interface Kernels extends Readonly<typeof portable> {}
/* eslint-enable @typescript-eslint/no-empty-object-type */

export const PAGE_BYTES = 65_536;
/** One page short of 4 GiB, so that the end of a block is still a 32-bit address. */
const MOST_PAGES = 65_535;
const FIRST_PAGES = 32;

export interface Backend {
  readonly name: 'wasm' | 'js';
  readonly kernels: Kernels;
  /** The most pages that the memory can ever have. */
  readonly maxPages: number;
  /** Resizes the memory and returns all of it; a Wasm memory only grows. Throws a RangeError when the host has no room. */
  resize(pages: number): Float64Array;
  /** What a worker needs to share this memory. */
  readonly shared?: { module: WebAssembly.Module; memory: WebAssembly.Memory };
}

export function kernelNames(): (keyof Kernels)[] {
  return (Object.keys(portable) as (keyof Kernels)[]).sort();
}

/** Whether `value` is this release's `kernels.wasm`, compiled. */
export function isKernelModule(value: unknown): value is WebAssembly.Module {
  return (
    typeof WebAssembly === 'object' &&
    value instanceof WebAssembly.Module &&
    WebAssembly.Module.customSections(value, wasmFingerprint).length > 0
  );
}

let compiled: WebAssembly.Module | undefined;

/** A shared memory reserves its whole range at once; where the host refuses that much, take less. */
function reserveMemory(maxPages: number): { memory: WebAssembly.Memory; maxPages: number } {
  try {
    const memory = new WebAssembly.Memory({ initial: FIRST_PAGES - 1, maximum: maxPages, shared: true });
    // Short of a quarter of the range, V8 silently reserves only the first pages. Growing shows that.
    memory.grow(1);
    return { memory, maxPages };
  } catch (error) {
    if (!(error instanceof RangeError) || maxPages <= 1024) throw error;
    return reserveMemory(Math.ceil(maxPages / 2));
  }
}

/** Throws where Wasm, SIMD or compiling is missing or forbidden. */
export function wasmBackend(given: WebAssembly.Module | null): Backend {
  const module = given ?? (compiled ??= new WebAssembly.Module(fromBase64(wasmBase64)));
  const { memory, maxPages } = reserveMemory(MOST_PAGES);
  const { instance } = instantiateSync(module, { env: { memory } });
  return {
    name: 'wasm',
    kernels: instance.exports as unknown as Kernels,
    maxPages,
    resize(pages): Float64Array {
      memory.grow(Math.max(0, pages - memory.buffer.byteLength / PAGE_BYTES));
      return new Float64Array(memory.buffer);
    },
    shared: { module, memory },
  };
}

/** The portable kernels have one heap between them, so only the newest of these backends works. */
export function portableBackend(): Backend {
  let heap = new Float64Array(0);
  attachHeap(heap);
  return {
    name: 'js',
    kernels: portable,
    maxPages: MOST_PAGES,
    resize(pages): Float64Array {
      const resized = new Float64Array((pages * PAGE_BYTES) / 8);
      resized.set(heap.subarray(0, resized.length));
      attachHeap((heap = resized));
      return heap;
    },
  };
}
