import { workloads } from '../workloads/index.js';
import { formatNumber, formatSpeedup, formatTime, markdownTable, markIf, WORSE_NOTE } from './format.js';
import { memorySection } from './memory.js';
import { summaryTable } from './summary.js';

const BASELINES = ['thetaml-1t', 'thetaml-mt'];

function header({ machine, method, entrants }) {
  const { cpu, threads, memoryGiB, system } = machine;
  const versions = entrants.map(({ id, versions, problem }) => `- ${id}: ${versions ?? problem}`);
  return [
    '# Benchmark',
    `${cpu}, ${threads} threads, ${memoryGiB} GiB, ${system}.`,
    [
      `Each contender runs alone in a fresh process, for at most ${method.limitSeconds} s.`,
      `Cold is its first call; warm is the best of ${method.maxCalls} calls, or of as many as begin within ${method.budgetMs / 1000} s.`,
      `Launches of each, best kept: ${method.repeat}.`,
      `1t is one thread, mt is ${threads}, js is the fallback without Wasm.`,
      'A ratio divides warm times: above 1, thetaml is faster.',
      WORSE_NOTE,
    ].join('\n'),
    versions.join('\n'),
  ];
}

/** One line for each problem, with the contenders that have it. */
function problemList(timings) {
  const idsByProblem = new Map();
  for (const [id, { problem }] of Object.entries(timings)) {
    if (problem) idsByProblem.set(problem, [...(idsByProblem.get(problem) ?? []), id]);
  }
  return [...idsByProblem].map(([problem, ids]) => `- ${ids.join(', ')}: ${problem}`).join('\n');
}

function workloadSection(name, race, entrants) {
  const workload = workloads[name];
  const title = `## ${name}: ${workload.about}`;
  if (race.problem) return [title, race.problem];

  const { timings } = race;
  const finished = entrants.filter(({ id }) => timings[id] && !timings[id].problem);
  const lines = finished.map(({ id, f32 }) => {
    const { coldMs, warmMs, quality, worse } = timings[id];
    return [
      f32 ? `${id} (f32)` : id,
      ...[coldMs, warmMs].map((ms) => formatTime(ms, workload, race)),
      markIf(worse, workload.quality.format(quality)),
      ...BASELINES.map((baseline) => formatSpeedup(timings[id], timings[baseline])),
    ];
  });
  const columns = ['Contender', 'Cold', 'Warm', workload.quality.name, ...BASELINES.map((id) => `÷ ${id}`)];
  return [
    title,
    markdownTable(columns, lines),
    problemList(timings),
    ...(workload.memory ? memorySection(race) : []),
  ];
}

function measurementSection(name, { figures, problem }) {
  const lines = figures?.map(({ label, value, unit }) => [label, `${formatNumber(value)} ${unit}`]);
  return [`## ${name}`, problem ?? markdownTable(['Measurement', 'Value'], lines)];
}

/** The whole run as Markdown, with the summary last, where a terminal leaves it in view. */
export function renderReport(results) {
  const { entrants, races, measured } = results;
  return [
    ...header(results),
    ...Object.entries(races).flatMap(([name, race]) => workloadSection(name, race, entrants)),
    ...Object.entries(measured).flatMap(([name, outcome]) => measurementSection(name, outcome)),
    ...(Object.keys(races).length > 0 ? ['## Summary', summaryTable(races, entrants)] : []),
  ]
    .filter(Boolean)
    .join('\n\n');
}
