import { join } from 'node:path';
import { isAmong, takesPart } from '../contenders.js';
import { readArrays, withScratchFolder, writeArrays } from './exchange.js';
import { attempt } from './outcome.js';
import { runForJson } from './process.js';

/** A process repeats its call until it reaches one of these, so a slow one makes just one. */
export const rule = { maxCalls: 10, budgetMs: 2000 };

/**
 * @typedef {import('../contenders.js').Contender & { launcher: import('./launchers.js').Launcher }} Entrant
 * @typedef {object} Timing Either figures or a problem.
 * @property {number} [coldMs]
 * @property {number} [warmMs]
 * @property {number} [quality]
 * @property {boolean} [worse] Its quality is clearly below another contender's.
 * @property {number} [peakBytes]
 * @property {number} [modelBytes]
 * @property {string} [problem]
 */

/** One fresh process. */
function launch({ adapter, settings, launcher }, { workload, data, inputFolder, limitSeconds }) {
  return withScratchFolder(async (scratch) => {
    const job = {
      adapter,
      task: workload.task,
      settings: {
        rows: data.rows,
        cols: data.cols,
        memory: Boolean(workload.memory),
        ...workload.settings,
        ...settings,
      },
      rule,
      inputFolder,
      outputFolder: join(scratch, 'output'),
    };
    const { command, args, env } = launcher;
    const { times, peakBytes } = await runForJson(command, [...args, JSON.stringify(job)], {
      env,
      limitSeconds,
    });
    if (times.length === 0) return { problem: 'no adapter for this task' };

    const output = readArrays(job.outputFolder);
    const quality = workload.quality.score(data, output);
    if (!Number.isFinite(quality)) throw new Error('its answer is not finite');
    const memory = workload.memory && { peakBytes, modelBytes: output.modelBytes?.[0] };
    return { coldMs: times[0], warmMs: Math.min(...times), quality, ...memory };
  });
}

/** The best times of two launches. A failure in either stands. */
function keepBest(earlier, later) {
  if (!earlier || later.problem) return later;
  const faster = earlier.warmMs <= later.warmMs ? earlier : later;
  return { ...faster, coldMs: Math.min(earlier.coldMs, later.coldMs) };
}

function markWorse(timings, { isClearlyWorse }) {
  const finished = Object.values(timings).filter(({ problem }) => !problem);
  for (const timing of finished) {
    timing.worse = finished.some((other) => isClearlyWorse(timing.quality, other.quality));
  }
}

function reasonNotToRun(entrant, workload, includeSlow) {
  if (entrant.launcher.problem) return entrant.launcher.problem;
  return !includeSlow && isAmong(entrant, workload.slow)
    ? 'left out to save time; --slow runs it'
    : undefined;
}

/**
 * Times the entrants on a workload, one process at a time. Rounds interleave them, so that a slow spell
 * of the machine does not fall on one alone.
 * @param {import('../workloads/index.js').Workload} workload
 * @param {Entrant[]} entrants
 * @returns {Promise<{ rows: number, cols: number, testRows?: number, timings: Record<string, Timing> }>}
 */
export function race(workload, entrants, { repeat, limitSeconds, includeSlow }) {
  return withScratchFolder(async (inputFolder) => {
    const data = workload.data();
    const { rows, cols, ...arrays } = data;
    writeArrays(inputFolder, arrays);

    const timings = {};
    for (let round = 0; round < repeat; round++) {
      for (const entrant of entrants.filter((each) => takesPart(each, workload))) {
        const { id } = entrant;
        if (timings[id]?.problem) continue;
        const problem = reasonNotToRun(entrant, workload, includeSlow);
        const timing = problem
          ? { problem }
          : await attempt(() => launch(entrant, { workload, data, inputFolder, limitSeconds }));
        console.error(`  ${id}: ${timing.problem ?? `${timing.warmMs.toFixed(1)} ms`}`);
        timings[id] = keepBest(timings[id], timing);
      }
    }
    markWorse(timings, workload.quality);
    return { rows, cols, testRows: data.yTest?.length, timings };
  });
}
