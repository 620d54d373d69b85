// The benchmark's entry point. Progress goes to stderr and the Markdown report to stdout.
import { writeFileSync } from 'node:fs';
import { arch, cpus, totalmem, type } from 'node:os';
import { allThreads, takesPart } from './contenders.js';
import { prepareLauncher } from './harness/launchers.js';
import { attempt } from './harness/outcome.js';
import { race, rule } from './harness/race.js';
import { measure } from './measurements/index.js';
import { parseOptions, usage } from './options.js';
import { renderChart } from './report/chart.js';
import { renderReport } from './report/index.js';
import { readResults } from './report/saved.js';
import { workloads } from './workloads/index.js';

const describeMachine = () => ({
  cpu: cpus()[0]?.model.trim() ?? 'Unknown processor',
  threads: allThreads,
  memoryGiB: Math.round(totalmem() / 1024 ** 3),
  system: `${type()} ${arch()}, Node ${process.version}`,
});

/** The outcome of `work` for each name, one after another. */
async function runEach(names, work) {
  const outcomes = {};
  for (const name of names) {
    console.error(name);
    outcomes[name] = await attempt(() => work(name));
  }
  return outcomes;
}

async function runBenchmark({ workloadNames, measurementNames, chosen, ...limits }) {
  // Everything installs before anything is timed.
  const entrants = [];
  const isNeeded = (contender) => workloadNames.some((name) => takesPart(contender, workloads[name]));
  for (const contender of chosen.filter(isNeeded)) {
    entrants.push({ ...contender, launcher: await attempt(() => prepareLauncher(contender)) });
  }
  return {
    machine: describeMachine(),
    method: { ...rule, ...limits },
    entrants: entrants.map(({ id, f32, launcher: { versions, problem } }) => ({
      id,
      f32,
      versions,
      problem,
    })),
    races: await runEach(workloadNames, (name) => race(workloads[name], entrants, limits)),
    measured: await runEach(measurementNames, (name) => measure(name, limits)),
  };
}

/** The result of `read`. A mistake in what it reads ends the program, with `advice`. */
function orExit(read, advice) {
  try {
    return read();
  } catch (error) {
    console.error(`${error.message}\n\n${advice}`);
    return process.exit(2);
  }
}

// Exiting, rather than dying of the signal, removes the scratch folders.
process.once('SIGINT', () => process.exit(130));

const { help, jsonFile, chartFile, savedFiles, ...options } = orExit(
  () => parseOptions(process.argv.slice(2)),
  usage,
);
if (help) {
  console.log(usage);
} else {
  const results = savedFiles
    ? orExit(() => readResults(savedFiles), '--from takes a file that --json wrote.')
    : await runBenchmark(options);
  console.log(renderReport(results));
  if (jsonFile) writeFileSync(jsonFile, `${JSON.stringify(results, null, 2)}\n`);
  if (chartFile) writeFileSync(chartFile, renderChart(results));
}
