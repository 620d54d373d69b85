import { join } from 'node:path';
import { readArrays, withScratchFolder, writeArrays } from './exchange.js';
import { attempt } from './outcome.js';
import { runForJson } from './process.js';

/** Every process repeats its call until it reaches one of these. */
export const rule = { maxCalls: 10, budgetMs: 5000 };

/**
 * @typedef {import('../contenders.js').Contender & { launcher: import('./launchers.js').Launcher }} Entrant
 * @typedef {{ coldMs: number, warmMs: number, quality: number } | { problem: string }} Timing
 */

/** One fresh process. */
function launch({ adapter, settings, launcher }, { workload, data, inputFolder, limitSeconds }) {
  return withScratchFolder(async (scratch) => {
    const job = {
      adapter,
      task: workload.task,
      settings: { rows: data.rows, cols: data.cols, ...workload.settings, ...settings },
      rule,
      inputFolder,
      outputFolder: join(scratch, 'output'),
    };
    const { command, script, env } = launcher;
    const times = await runForJson(command, [script, JSON.stringify(job)], { env, limitSeconds });
    if (times.length === 0) return { problem: 'no adapter for this task' };

    const quality = workload.quality.score(data, readArrays(job.outputFolder));
    if (!Number.isFinite(quality)) throw new Error('its answer is not finite');
    return { coldMs: times[0], warmMs: Math.min(...times), quality };
  });
}

/** The best times of two launches. A failure in either stands. */
function keepBest(earlier, later) {
  if (!earlier || later.problem) return later;
  const { warmMs, quality } = earlier.warmMs <= later.warmMs ? earlier : later;
  return { coldMs: Math.min(earlier.coldMs, later.coldMs), warmMs, quality };
}

/**
 * Times the entrants on a workload, one process at a time. Rounds interleave them, so that a slow spell
 * of the machine does not fall on one alone.
 * @param {import('../workloads.js').Workload} workload
 * @param {Entrant[]} entrants
 * @returns {Promise<{ rows: number, cols: number, testRows?: number, timings: Record<string, Timing> }>}
 */
export function race(workload, entrants, { repeat, limitSeconds }) {
  return withScratchFolder(async (inputFolder) => {
    const data = workload.data();
    const { rows, cols, ...arrays } = data;
    writeArrays(inputFolder, arrays);

    const timings = {};
    for (let round = 0; round < repeat; round++) {
      for (const entrant of entrants) {
        const { id, launcher } = entrant;
        if (timings[id]?.problem) continue;
        const timing = launcher.problem
          ? { problem: launcher.problem }
          : await attempt(() => launch(entrant, { workload, data, inputFolder, limitSeconds }));
        console.error(`  ${id}: ${timing.problem ?? `${timing.warmMs.toFixed(1)} ms`}`);
        timings[id] = keepBest(timings[id], timing);
      }
    }
    return { rows, cols, testRows: data.yTest?.length, timings };
  });
}
