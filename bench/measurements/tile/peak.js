// Prints the GFLOP/s of the GEMM micro-kernel in its best batch of calls.
import { readFileSync } from 'node:fs';
import { createRandom } from '../../data/random.js';
import { benchPath } from '../../harness/paths.js';

const SIDE = 8;
const DEPTH = 256;
const CALLS_PER_BATCH = 5000;
const BATCHES = 60;

// The first page belongs to the module. Two packed operands follow it, then the product.
const a = 65536;
const b = a + SIDE * DEPTH * Float64Array.BYTES_PER_ELEMENT;
const c = b + (b - a);

const memory = new WebAssembly.Memory({ initial: 16, maximum: 65536, shared: true });
const binary = readFileSync(benchPath('../dist/kernels.wasm'));
const { instance } = await WebAssembly.instantiate(binary, { env: { memory } });
const { multiplyPacked } = instance.exports;
new Float64Array(memory.buffer, a).set(createRandom().normals(2 * SIDE * DEPTH));

let bestMs = Infinity;
for (let batch = 0; batch < BATCHES; batch++) {
  const start = performance.now();
  for (let call = 0; call < CALLS_PER_BATCH; call++) multiplyPacked(a, b, SIDE, SIDE, DEPTH, 1, c, SIDE, 0);
  bestMs = Math.min(bestMs, performance.now() - start);
}

const product = new Float64Array(memory.buffer, c, SIDE * SIDE);
if (!product.every((entry) => Number.isFinite(entry) && entry !== 0)) {
  throw new Error('multiplyPacked did not fill its product; check its arguments');
}
console.log((2 * SIDE * SIDE * DEPTH * CALLS_PER_BATCH) / (bestMs * 1e6));
