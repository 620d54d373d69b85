// The timed loop, for every JavaScript host.
import { sum } from '../data/arrays.js';

/**
 * An adapter exports one function for each task. Given the data and settings, it builds the library's
 * own input objects, untimed, and returns a trial, or nothing if the library lacks the estimator.
 * @typedef {object} Trial
 * @property {() => unknown} run The timed call; it may be async.
 * @property {(result: any) => Record<string, ArrayLike<number>>} output What the workload's quality reads,
 *   and `modelBytes` if the job has `memory` set.
 */

/** A browser starts workers only while the page is idle, which takes many turns. */
const IDLE_MS = 50;
const nextTurn = () =>
  new Promise((resolve) => (globalThis.setImmediate ? setImmediate(resolve) : setTimeout(resolve, IDLE_MS)));

/** Each call's time in ms, the output of the last, and how far resident memory rose during the first. */
export default async function timeCalls({ adapter, task, settings, rule }, arrays, memoryBytes = () => NaN) {
  const { [task]: prepare } = await import(`../adapters/${adapter}/index.js`);
  const trial = await prepare?.({ ...settings, ...arrays });
  if (!trial) return { times: [], output: {} };

  const baseline = memoryBytes('VmRSS');
  const times = [];
  let result, peakBytes;
  do {
    // Some libraries free Wasm memory in finalizers, which need a turn of the event loop.
    await nextTurn();
    const start = performance.now();
    result = await trial.run();
    times.push(performance.now() - start);
    peakBytes ??= memoryBytes('VmHWM') - baseline;
  } while (times.length < rule.maxCalls && sum(times) < rule.budgetMs);
  return { times, peakBytes, output: await trial.output(result) };
}
