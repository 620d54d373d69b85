import { contenders } from '../contenders.js';
import { sum } from '../data/arrays.js';
import { workloads } from '../workloads.js';
import { BLANK, formatRatio, formatTime, markdownTable } from './format.js';

const idsWhere = (test) => contenders.filter(test).map(({ id }) => id);
const NATIVE = idsWhere(({ group }) => group === 'native');
const F64_PEERS = idsWhere(({ group, f32 }) => group === 'peers' && !f32);
const OURS = idsWhere(({ group }) => group === 'thetaml');

/** Each column divides the warm time of the fastest of `rivals` by that of `ours`. */
const COMPARISONS = [
  { title: '1t vs sklearn-1t', ours: 'thetaml-1t', rivals: ['sklearn-1t'] },
  { title: 'mt vs best sklearn', ours: 'thetaml-mt', rivals: NATIVE },
  { title: '1t vs fastest f64 peer', ours: 'thetaml-1t', rivals: F64_PEERS },
  { title: 'mt vs fastest f64 peer', ours: 'thetaml-mt', rivals: F64_PEERS },
  { title: 'js vs mljs', ours: 'thetaml-js', rivals: ['mljs'] },
];

function fastest(timings, ids) {
  const finished = ids.filter((id) => timings[id]?.warmMs !== undefined);
  return finished.sort((a, b) => timings[a].warmMs - timings[b].warmMs)[0];
}

const speedup = ({ timings = {} }, { ours, rivals }) =>
  timings[fastest(timings, rivals)]?.warmMs / timings[ours]?.warmMs;

const geometricMean = (ratios) => Math.exp(sum(ratios.map(Math.log)) / ratios.length);

/** One line for each workload. A mean is blank unless every headline workload of the run has that ratio. */
export function summaryTable(races) {
  const lines = Object.entries(races).map(([name, race]) => {
    const { timings = {} } = race;
    return [
      name,
      ...OURS.map((id) => formatTime(timings[id]?.warmMs, workloads[name], race)),
      ...COMPARISONS.map((comparison) => formatRatio(speedup(race, comparison))),
      fastest(timings, F64_PEERS) ?? BLANK,
    ];
  });

  const headline = Object.keys(races).filter((name) => workloads[name].headline);
  if (headline.length > 1) {
    const mean = (comparison) => geometricMean(headline.map((name) => speedup(races[name], comparison)));
    lines.push(['geometric mean', ...OURS.map(() => ''), ...COMPARISONS.map(mean).map(formatRatio)]);
  }

  const header = ['Workload', ...OURS, ...COMPARISONS.map(({ title }) => title), 'Fastest f64 peer'];
  const note = headline.length > 1 ? `\n\nThe mean is over ${headline.join(', ')}.` : '';
  return markdownTable(header, lines) + note;
}
