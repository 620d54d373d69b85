import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { configure, runtimeInfo } from '../../src/core/configure.js';
import { matmul } from '../../src/linalg/index.js';
import { wasmBackend } from '../../src/runtime/backend.js';
import { Engine } from '../../src/runtime/engine.js';
import { CapacityError, InputError, ThetamlError } from '../../src/runtime/errors.js';
import { expectRefusal } from '../support/index.js';

afterEach(() => vi.restoreAllMocks());

/** A host that refuses to reserve more than `pages` pages. */
function limitMemory(pages) {
  const { Memory } = WebAssembly;
  vi.spyOn(WebAssembly, 'Memory').mockImplementation(function (limits) {
    if (limits.maximum > pages) throw new RangeError('could not allocate memory');
    return new Memory(limits);
  });
}

test('where a host refuses 4 GiB, the memory is smaller and a refusal states its limit', () => {
  limitMemory(10_000);
  const engine = new Engine(wasmBackend(null));
  expectRefusal(() => engine.checkRoom(600 * 2 ** 20), CapacityError, /needs 600 MiB.*limit is 512 MiB/);
});

test('where Wasm cannot start, auto falls back and wasm says why', () => {
  const module = new WebAssembly.Module(readFileSync('build/kernels.wasm'));
  limitMemory(0);
  configure({ wasmModule: module });
  expect(runtimeInfo()).toEqual({ backend: 'js', threads: 1 });
  expect(matmul([[1, 2]], [[3], [4]]).toArray()).toEqual([[11]]);
  configure({ backend: 'wasm' });
  expectRefusal(runtimeInfo, ThetamlError, /could not allocate memory.*backend: 'auto'/);
});

test('a module other than the kernels is refused', () => {
  const empty = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
  expectRefusal(() => configure({ wasmModule: empty }), InputError, /kernels\.wasm/);
});
