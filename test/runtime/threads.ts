// What the tests of the worker pool share.
import { setTimeout } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { configure } from '../../src/core/configure.js';
import { completeAsync } from '../../src/runtime/work.js';
import { withWorkspace } from '../../src/runtime/workspace.js';

/** Items that each make a task, in a job large enough to start workers. */
export const HEAVY = { count: 16, cost: 1e8 };

/** A job that copies 16 values, one in each task. */
export const copying = (ws, source, target) => ws.each('copyRows', HEAVY, source, 1, 1, 1, target, 1);

/** A step that leaves all of `job` to the workers, so that it ends only if they work. */
export function leftToWorkers(job) {
  const deadline = Date.now() + 30_000;
  return {
    kind: 'tasks',
    start: () => job.start(),
    end: () => job.end(),
    runOne: () => false,
    get finished() {
      if (Date.now() > deadline) throw new Error('No worker took the job.');
      return job.finished;
    },
  };
}

export const inWorkspace = (body, supervision) => completeAsync(withWorkspace(body), supervision);

/** A new pool, with no worker started. */
export function freshPool(threads) {
  configure({ backend: 'wasm', threads: 1 });
  configure({ threads });
}

/** A new pool, once a worker is running. */
export async function runningPool(threads) {
  freshPool(threads);
  if (threads === 1) return;
  await inWorkspace(function* (ws) {
    yield leftToWorkers(copying(ws, ws.floats(16), ws.floats(16)));
  });
  await setTimeout(20);
}

/** Until the test ends, `start(Worker, script, options)` stands in for `new Worker`. Returns its spy. */
export function interceptWorkers(start = (Worker, ...args) => new Worker(...args)) {
  const threads = process.getBuiltinModule('node:worker_threads');
  const { Worker } = threads;
  const spy = vi.spyOn(threads, 'Worker').mockImplementation(function (...args) {
    return start(Worker, ...args);
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}
