import { expect, test } from 'vitest';
import { configure } from '../../src/core/configure.js';
import { LinearRegression } from '../../src/linear/linear-regression.js';
import { currentEngine } from '../../src/runtime/engines.js';
import { onBothBackends, randomRows, range } from '../support/index.js';
import { copying, inWorkspace, leftToWorkers, runningPool } from './threads.js';

const problems = range(3, (seed) => [
  randomRows(4000 * (seed + 1), 40, seed),
  randomRows(1, 4000 * (seed + 1), 9)[0],
]);
const SOLVERS = [{ solver: 'gd', maxIter: 6, tol: 0 }, { solver: 'qr' }, { solver: 'normal' }];
const fitAll = (method, options) =>
  problems.map(([X, y], i) => new LinearRegression(SOLVERS[i])[method](X, y, options));
const saved = (models) => models.map((model) => JSON.stringify(model));

onBothBackends('async fits', (backend) => {
  const start = async () => {
    await runningPool(3);
    configure({ backend });
  };

  test('overlapping fits give the bits that they give one at a time', async () => {
    await start();
    expect(saved(await Promise.all(fitAll('fitAsync')))).toEqual(saved(fitAll('fit')));
  });

  test('fits survive a change of threads and of backend, and a fit in a callback', async () => {
    await start();
    const expected = saved(fitAll('fit'));
    let threads = 0;
    const onProgress = () => new LinearRegression().fit(...problems[0]);
    const running = Promise.all(fitAll('fitAsync', { onProgress }));
    const meddling = setInterval(() => configure({ threads: 1 + (threads++ % 3), backend: 'auto' }), 15);
    expect(saved(await running.finally(() => clearInterval(meddling)))).toEqual(expected);
  });

  test('cancelling from a timer throws the reason, and leaves the model as it was', async () => {
    await start();
    const [X, y] = problems[0];
    const model = new LinearRegression({ solver: 'gd', maxIter: 1e7, tol: 0 });
    await expect(model.fitAsync(X, y, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
      name: 'TimeoutError',
    });
    expect(() => model.coef).toThrow('has not been fitted');
  });
});

test('cancelling in the middle of a threaded job drops its other tasks, and no worker writes afterwards', async () => {
  await runningPool(2);
  const controller = new AbortController();
  // Each task copies one value over a whole row, millions of rows onto the same place: the job would take minutes.
  const [rows, cols] = [2 ** 28, 1024];
  let target;
  const cancelled = inWorkspace(
    function* (ws) {
      target = ws.put(range(cols, () => 0)).address;
      const watch = setInterval(() => ws.heap[target / 8] === 7 && controller.abort(), 1);
      controller.signal.onabort = () => clearInterval(watch);
      yield leftToWorkers(
        ws.each('copyRows', { count: rows, cost: cols }, ws.put([7]).address, 0, 0, cols, target, 0),
      );
    },
    { signal: controller.signal },
  );
  await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });

  const row = currentEngine()
    .heap.subarray(target / 8, target / 8 + cols)
    .fill(0);
  await new Promise((resolve) => setTimeout(resolve, 30));
  expect(row.some((value) => value !== 0)).toBe(false);
  await inWorkspace(function* (ws) {
    yield leftToWorkers(copying(ws, ws.floats(16), ws.floats(16)));
  });
});
