// Times one JavaScript contender on one job (see race.js) and prints the time of each call, in ms.
import { setImmediate } from 'node:timers/promises';
import { sum } from '../data/arrays.js';
import { readArrays, writeArrays } from './exchange.js';

/**
 * An adapter exports one function for each task. Given the data and settings, it builds the library's
 * own input objects, untimed, and returns a trial.
 * @typedef {object} Trial
 * @property {() => unknown} run The timed call; it may be async.
 * @property {(result: any) => Record<string, ArrayLike<number>>} output What the workload's quality reads.
 */

async function timeCalls({ adapter, task, settings, rule, inputFolder, outputFolder }) {
  const { [task]: prepare } = await import(`../adapters/${adapter}/index.js`);
  if (!prepare) return [];
  const trial = await prepare({ ...settings, ...readArrays(inputFolder) });

  const times = [];
  let result;
  while (times.length < rule.maxCalls && sum(times) < rule.budgetMs) {
    // Some libraries free Wasm memory in finalizers, which need a turn of the event loop.
    await setImmediate();
    const start = performance.now();
    result = await trial.run();
    times.push(performance.now() - start);
  }
  writeArrays(outputFolder, await trial.output(result));
  return times;
}

const times = await timeCalls(JSON.parse(process.argv[2]));
// A peer's idle workers must not keep the process alive until the time limit.
process.stdout.write(`\n${JSON.stringify(times)}\n`, () => process.exit());
