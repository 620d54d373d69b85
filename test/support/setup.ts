// Runs before every test file. Wasm does not notice a kernel that reads stale memory or writes past its
// block, so here each block is lent full of NaN, with a guard behind it that must come back untouched.
import * as fc from 'fast-check';
import { afterEach, beforeEach, expect } from 'vitest';
import { configure } from '../../src/core/configure.js';
import { ALIGNMENT } from '../../src/runtime/allocator.js';
import { Engine } from '../../src/runtime/engine.js';
import { memoryAudit, warnings } from './index.js';

const GUARD = -7.7e77;

if (!memoryAudit.installed) {
  memoryAudit.installed = true;
  const { allocate, release } = Engine.prototype;
  Engine.prototype.allocate = function (bytes) {
    const address = allocate.call(this, bytes + ALIGNMENT);
    this.heap.fill(NaN, address / 8, (address + bytes) / 8);
    this.heap.fill(GUARD, (address + bytes) / 8, (address + bytes + ALIGNMENT) / 8);
    memoryAudit.engines.add(this);
    return address;
  };
  Engine.prototype.release = function (address, bytes) {
    const guard = this.heap.subarray((address + bytes) / 8, (address + bytes + ALIGNMENT) / 8);
    if (guard.some((value) => value !== GUARD)) memoryAudit.overruns++;
    release.call(this, address, bytes + ALIGNMENT);
  };
}

fc.configureGlobal({ seed: 2027, numRuns: 50 });

beforeEach(() => {
  warnings.length = 0;
  configure({
    backend: 'auto',
    threads: 'auto',
    wasmModule: null,
    onWarning: (warning) => warnings.push(warning),
  });
});

afterEach(() => {
  const lent = [...memoryAudit.engines].reduce((sum, engine) => sum + engine.lent, 0);
  const { overruns } = memoryAudit;
  memoryAudit.engines.clear();
  memoryAudit.overruns = 0;
  expect(overruns, 'blocks written past their end').toBe(0);
  expect(lent, 'bytes still lent').toBe(0);
});
