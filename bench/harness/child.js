// Times one JavaScript contender on one job (see race.js). Prints `{ times, peakBytes }`: each call's time in
// ms, and how far resident memory rose during the first.
import { existsSync, readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { sum } from '../data/arrays.js';
import { readArrays, writeArrays } from './exchange.js';

const STATUS = '/proc/self/status';

/**
 * An adapter exports one function for each task. Given the data and settings, it builds the library's
 * own input objects, untimed, and returns a trial, or nothing if the library lacks the estimator.
 * @typedef {object} Trial
 * @property {() => unknown} run The timed call; it may be async.
 * @property {(result: any) => Record<string, ArrayLike<number>>} output What the workload's quality reads,
 *   and `modelBytes` if the job has `memory` set.
 */

/** Linux only, and NaN elsewhere: getrusage's peak will not do, since it starts from the parent's. */
function memoryBytes(field) {
  if (!existsSync(STATUS)) return NaN;
  return 1024 * Number.parseInt(readFileSync(STATUS, 'utf8').split(`${field}:`)[1]);
}

async function timeCalls({ adapter, task, settings, rule, inputFolder, outputFolder }) {
  const { [task]: prepare } = await import(`../adapters/${adapter}/index.js`);
  const trial = await prepare?.({ ...settings, ...readArrays(inputFolder) });
  if (!trial) return { times: [] };

  const baseline = memoryBytes('VmRSS');
  const times = [];
  let result, peakBytes;
  do {
    // Some libraries free Wasm memory in finalizers, which need a turn of the event loop.
    await setImmediate();
    const start = performance.now();
    result = await trial.run();
    times.push(performance.now() - start);
    peakBytes ??= memoryBytes('VmHWM') - baseline;
  } while (times.length < rule.maxCalls && sum(times) + times.at(-1) <= rule.budgetMs);
  writeArrays(outputFolder, await trial.output(result));
  return { times, peakBytes };
}

const measured = await timeCalls(JSON.parse(process.argv[2]));
// A peer's idle workers must not keep the process alive until the time limit.
process.stdout.write(`\n${JSON.stringify(measured)}\n`, () => process.exit());
