// Each SIMD micro-kernel against its portable twin. Both start from the same memory and must leave the same
// memory, so a write outside the operands shows too. Small integers make every order of summing exact.
import { readFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { afterAll, beforeAll, expect, test } from 'vitest';
import * as columns from '../../assembly/machine/columns.portable.js';
import * as distance from '../../assembly/machine/distance.portable.js';
import * as gaps from '../../assembly/machine/gaps.portable.js';
import * as levels from '../../assembly/machine/levels.portable.js';
import { attachHeap, heap } from '../../assembly/machine/memory.portable.js';
import * as rotate from '../../assembly/machine/rotate.portable.js';
import * as rows from '../../assembly/machine/rows.portable.js';
import * as tile from '../../assembly/machine/tile.portable.js';
import * as vector from '../../assembly/machine/vector.portable.js';
import { range } from '../support/index.js';

const twins = { columns, distance, gaps, levels, rotate, rows, tile, vector };
const portable = { ...columns, ...distance, ...gaps, ...levels, ...rotate, ...rows, ...tile, ...vector };
const START = Float64Array.from({ length: 1280 }, (_, i) => Math.round(9 * Math.sin(i * i)));
/** Operands, none of them aligned to a SIMD register. */
const [a, b, c, d, e] = range(5, (k) => 8 * (256 * k + 1));

let simd;
let borrowedHeap;

beforeAll(async () => {
  borrowedHeap = heap;
  let binary;
  const entries = Object.keys(twins).map((name) => `assembly/machine/${name}.ts`);
  const { error } = await asc.main(
    [...entries, '--enable', 'simd', '--runtime', 'stub', '--initialMemory', '1', '-o', 'machine.wasm'],
    {
      readFile: (name) => (name.endsWith('.ts') ? readFileSync(name, 'utf8') : null),
      writeFile: (_, contents) => void (binary = contents),
    },
  );
  if (error) throw error;
  simd = (await WebAssembly.instantiate(binary)).instance.exports;
});

afterAll(() => attachHeap(borrowedHeap));

function expectTwins(name, args, start = START) {
  const memory = new Float64Array(simd.memory.buffer, 0, start.length);
  memory.set(start);
  attachHeap(start.slice());
  expect(simd[name](...args), `${name}(${args})`).toBe(portable[name](...args));
  expect(
    memory.findIndex((value, i) => value !== heap[i] && !Number.isNaN(start[i])),
    `${name}(${args})`,
  ).toBe(-1);
}

test.each(
  Object.entries({
    dot: (n) => [a, b, n],
    axpy: (n) => [3, a, b, n],
    scale: (n) => [3, a, b, n],
    clear: (n) => [a, n],
    magnitude: (n) => [a, n],
    addDeviations: (n) => [a, n, 0.5, b, c, d],
    addGaps: (n) => [3, a, b, c, n],
    standardize: (n) => [a, n, 0.5, b, c, d, e],
    rotateStrip: (n) => [a, 9, b, n % 8],
  }),
)('%s equals its twin at every length', (name, args) => {
  for (const n of range(20)) expectTwins(name, args(n));
});

test.each(['dotRows', 'combineRows'])('%s equals its twin at every shape', (name) => {
  for (const height of range(10))
    for (const width of range(8)) expectTwins(name, [a, 9, height, width, b, c]);
});

test('packPanel equals its twin along rows, along columns and backwards', () => {
  for (const [lineStep, depthStep] of [
    [1, 7],
    [7, 1],
    [-7, -1],
    [1, -7],
  ])
    for (const depth of range(6)) expectTwins('packPanel', [b, lineStep, depthStep, depth, d]);
});

test('multiplyTile equals its twin on every part of a tile', () => {
  for (const depth of [1, 2, 7])
    for (const height of [1, 2, 3, 4])
      for (const width of [1, 2, 3, 4]) expectTwins('multiplyTile', [a, b, depth, -2, c, 5, height, width]);
});

test('the distance tile and strip equal their twins under every measure', () => {
  for (const measure of range(4))
    for (const cols of [1, 2, 7]) {
      expectTwins('measureTile', [measure, a, b, cols, c, 5]);
      expectTwins('measureStrip', [measure, a, b, cols, c]);
    }
});

test('levels are written, gathered and ranked as their twins do it', () => {
  // These operands keep the integers written from reading as NaN.
  for (const n of range(9))
    expectTwins(
      'writeLevels',
      [a, b, n, 0.75, c],
      START.map((value, i) => (i < 256 ? 20 + value : value)),
    );
  const start = START.slice();
  const ints = new Int32Array(start.buffer);
  ints.set([d, b, c + 8, b], a / 4);
  for (const words of [4, 12]) expectTwins('gatherLanes', [a, words, e], start);
  ints.set(
    range(80, (i) => 3 - 2 ** 24 * Math.round(4 + 4 * Math.sin(i * i))),
    a / 4,
  );
  for (const count of [1, 2, 9]) expectTwins('rankLanes', [a, count, b, c], start);
});

test.each([NaN, Infinity, -Infinity])('magnitude notices %d in every lane', (bad) => {
  for (const at of range(7)) {
    expectTwins('magnitude', [a, 7], START.with(a / 8 + at, bad));
    expect(simd.magnitude(a, 7)).toBeNaN();
  }
});
