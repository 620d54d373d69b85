import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { configure } from '../../src/core/configure.js';
import { matmul, qr, svd } from '../../src/linalg/index.js';
import { LinearRegression } from '../../src/linear/linear-regression.js';
import { currentEngine } from '../../src/runtime/engines.js';
import { randomRows, range } from '../support/index.js';
import { copying, freshPool, inWorkspace, interceptWorkers, leftToWorkers, runningPool } from './threads.js';

const VALUES = range(16, (i) => i + 1);
/** Outside any memory that these tests have grown. */
const NOWHERE = 2 ** 32 - 1024;

/** Copies VALUES in a parallel job, which `route` may hand over. */
function copyValues(route = (job) => job) {
  return inWorkspace(function* (ws) {
    const target = ws.floats(16);
    yield route(copying(ws, ws.put(VALUES).address, target));
    return Array.from(ws.read(target, 16));
  });
}

describe('starting and ending workers', () => {
  test('small jobs start no worker, however many there are', () => {
    freshPool(4);
    const started = interceptWorkers();
    const [X, y] = [randomRows(100, 10), range(100)];
    for (let i = 0; i < 300; i++) new LinearRegression().fit(X, y).predict(X);
    expect(started).not.toHaveBeenCalled();
  });

  test('large jobs start one worker for each further thread, once', async () => {
    freshPool(3);
    const started = interceptWorkers();
    for (let i = 0; i < 3; i++) expect(await copyValues(leftToWorkers)).toEqual(VALUES);
    expect(started).toHaveBeenCalledTimes(2);
  });

  test('a change of threads ends the workers', async () => {
    const started = interceptWorkers();
    await runningPool(2);
    const worker = started.mock.results[0].value;
    worker.ref();
    configure({ threads: 1 });
    expect(await once(worker, 'exit')).toEqual([0]);
  });

  test.each([
    ['are refused', () => expect.fail('no workers here')],
    ['fail as they load', (Worker, _, options) => new Worker('throw new Error()', options)],
    ['never come', () => ({ on() {}, unref() {} })],
  ])('when workers %s, the caller does every task and does not ask again', async (_, start) => {
    freshPool(2);
    const started = interceptWorkers(start);
    for (let i = 0; i < 3; i++) expect(await copyValues()).toEqual(VALUES);
    expect(started).toHaveBeenCalledTimes(1);
  });
});

describe('a task that traps', () => {
  const trap = (route = (job) => job) =>
    inWorkspace(function* (ws) {
      yield route(copying(ws, NOWHERE, ws.floats(16)));
    });

  test('on a worker, it makes the call throw, and the worker goes on', async () => {
    await runningPool(2);
    await expect(trap(leftToWorkers)).rejects.toThrow('A kernel stopped with a fault');
    expect(await copyValues(leftToWorkers)).toEqual(VALUES);
  });

  test.each([1, 2])(
    'on the caller, with %i threads set, it makes the call throw, and the next call works',
    async (threads) => {
      freshPool(threads);
      interceptWorkers(() => ({ on() {}, unref() {} }));
      await expect(trap()).rejects.toThrow(/fault|out of bounds/);
      expect(await copyValues()).toEqual(VALUES);
    },
  );
});

test('running workers reach memory that has grown since they started', async () => {
  await runningPool(3);
  for (let growth = 0; growth < 3; growth++) {
    await inWorkspace(function* (ws) {
      // Through the allocator alone: the audit of these tests would fill every page.
      const engine = currentEngine();
      const end = engine.heap.byteLength;
      engine.heap = engine.backend.resize(end / 65_536 + 1);
      yield leftToWorkers(copying(ws, ws.put(VALUES).address, end));
      expect(Array.from(ws.read(end, 16))).toEqual(VALUES);
    });
  }
});

test('thousands of jobs in a row each run every task exactly once', async () => {
  await runningPool(4);
  const sums = await inWorkspace(function* (ws) {
    const [ones, total] = [ws.put(range(16, () => 1)), ws.put(range(16, () => 0))];
    for (let job = 0; job < 3000; job++) {
      const extent = { count: 2 + (job % 15), cost: 1e8 };
      yield ws.each('addRows', extent, ones.address, 1, 1, total.address, 1);
    }
    return Array.from(ws.column(total));
  });
  expect(sums).toEqual(range(16, (row) => 200 * Math.min(15, 16 - row)));
});

describe('any number of threads gives the same bits', () => {
  const [square, tall, y] = [randomRows(230, 230), randomRows(12_000, 40, 1), randomRows(1, 12_000, 2)[0]];
  const fitted = (options) => {
    const { coef, costHistory } = new LinearRegression(options).fit(tall, y);
    return [coef, costHistory];
  };
  const factors = (result) => Object.values(result).map((part) => part.data ?? part);

  test.each([
    ['matmul', () => [matmul(square, square).data]],
    ['qr', () => factors(qr(square))],
    ['svd', () => factors(svd(square))],
    ['the normal equation', () => fitted({ solver: 'normal' })],
    ['least squares by qr', () => fitted({ solver: 'qr' })],
    ['epochs of descent over the rows', () => fitted({ solver: 'gd', maxIter: 6, tol: 0 })],
  ])('%s', async (_, compute) => {
    const bytes = () => Buffer.concat(compute().map((values) => new Uint8Array(values.buffer)));
    await runningPool(1);
    const alone = bytes();
    for (const threads of [2, 3, 5]) {
      await runningPool(threads);
      expect(bytes().equals(alone), `${threads} threads`).toBe(true);
    }
  });
});
