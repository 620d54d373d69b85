// The two ways to run the kernels: compiled to Wasm, and as the TypeScript they also are.
import { instantiateSync } from '@assemblyscript/loader';
import type * as base from '../../assembly/index.js';
import { attachHeap } from '../../assembly/machine/memory.portable.js';
import { baseKit } from './embedded/base.js';
import { wasmFingerprint } from './embedded/fingerprint.js';
import type { Kit } from './kit.js';
import { fromWasmText } from './wasm-text.js';

/* eslint-disable @typescript-eslint/no-empty-object-type */
/** The exports of assembly/index.ts. The published types keep only this empty half, and so need nothing from assembly/. */
export interface Kernels {}
/** @internal */
export interface Kernels extends Readonly<typeof base> {}
/* eslint-enable @typescript-eslint/no-empty-object-type */

export const PAGE_BYTES = 65_536;
/** One page short of 4 GiB, so that the end of a block is still a 32-bit address. */
const MOST_PAGES = 65_535;
/** The first pages hold the kits' constants, and leave address 0 free to mean "none". */
export const RESERVED_PAGES = 4;
const FIRST_PAGES = 32;

export interface Backend {
  readonly name: 'wasm' | 'js';
  kernelsOf(kit: Kit): object;
  /** The most pages that the memory can ever have. */
  readonly maxPages: number;
  /** Resizes the memory and returns all of it; a Wasm memory only grows. Throws a RangeError when the host has no room. */
  resize(pages: number): Float64Array;
  /** @internal What a worker needs to share this memory. */
  readonly shared?: { moduleOf: (kit: Kit) => WebAssembly.Module; memory: WebAssembly.Memory };
}

/** @internal Whether `value` is this release's `kernels.wasm`, compiled. */
export function isKernelModule(value: unknown): value is WebAssembly.Module {
  return (
    typeof WebAssembly === 'object' &&
    value instanceof WebAssembly.Module &&
    WebAssembly.Module.customSections(value, wasmFingerprint).length > 0
  );
}

const compiled = new Map<Kit, WebAssembly.Module>();

function compile(kit: Kit): WebAssembly.Module {
  const module = compiled.get(kit) ?? new WebAssembly.Module(fromWasmText(kit.wasmText));
  compiled.set(kit, module);
  return module;
}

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

/** @internal `given` holds every kit. Throws where Wasm, SIMD or compiling is missing or forbidden. */
export function wasmBackend(given: WebAssembly.Module | null): Backend {
  const moduleOf = (kit: Kit): WebAssembly.Module => given ?? compile(kit);
  // Compiling comes first, so that a host that forbids it reserves no memory.
  moduleOf(baseKit);
  const { memory, maxPages } = reserveMemory(MOST_PAGES);
  return {
    name: 'wasm',
    kernelsOf: (kit) => instantiateSync(moduleOf(kit), { env: { memory } }).instance.exports,
    maxPages,
    resize(pages): Float64Array {
      memory.grow(Math.max(0, pages - memory.buffer.byteLength / PAGE_BYTES));
      return new Float64Array(memory.buffer);
    },
    shared: { moduleOf, memory },
  };
}

/** The portable kernels have one heap between them, so only the newest of these backends works. */
export function portableBackend(): Backend {
  let heap = new Float64Array(0);
  attachHeap(heap);
  return {
    name: 'js',
    kernelsOf: (kit) => kit.portable,
    maxPages: MOST_PAGES,
    resize(pages): Float64Array {
      const resized = new Float64Array((pages * PAGE_BYTES) / 8);
      resized.set(heap.subarray(0, resized.length));
      attachHeap((heap = resized));
      return heap;
    },
  };
}
