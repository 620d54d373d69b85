import { contenders } from '../contenders.js';
import { sum } from '../data/arrays.js';
import { workloads } from '../workloads/index.js';
import {
  BLANK,
  formatRatio,
  formatSpeedup,
  formatTime,
  markdownTable,
  markIf,
  WORSE_NOTE,
} from './format.js';

const idsWhere = (test) => contenders.filter(test).map(({ id }) => id);
const SKLEARN = idsWhere(({ group, guest }) => group === 'native' && !guest);
const GUESTS = idsWhere(({ group, guest }) => group === 'native' && guest);
const F64_PEERS = idsWhere(({ group, f32 }) => group === 'peers' && !f32);
const HOSTS = idsWhere(({ group }) => group === 'hosts');
const OURS = idsWhere(({ group }) => group === 'thetaml');

export const AGAINST_SKLEARN = { title: 'mt vs best sklearn', ours: 'thetaml-mt', rivals: SKLEARN };
export const AGAINST_PEER = { title: 'mt vs fastest f64 peer', ours: 'thetaml-mt', rivals: F64_PEERS };

/** Each column divides the warm time of the fastest of `rivals` by that of `ours`. */
const COMPARISONS = [
  { title: '1t vs sklearn-1t', ours: 'thetaml-1t', rivals: ['sklearn-1t'] },
  AGAINST_SKLEARN,
  { title: 'mt vs other native', ours: 'thetaml-mt', rivals: GUESTS },
  { title: '1t vs fastest f64 peer', ours: 'thetaml-1t', rivals: F64_PEERS },
  AGAINST_PEER,
  { title: 'js vs mljs', ours: 'thetaml-js', rivals: ['mljs'] },
];

/** A peer of clearly worse quality is never the fastest. A native rival stays, and its ratio is marked. */
function fastest(timings, ids) {
  const counts = (id) => timings[id]?.warmMs !== undefined && !(timings[id].worse && F64_PEERS.includes(id));
  return ids.filter(counts).sort((a, b) => timings[a].warmMs - timings[b].warmMs)[0];
}

/** The rival's timing and ours. */
export const pair = ({ timings = {} }, { ours, rivals }) => [
  timings[fastest(timings, rivals)],
  timings[ours],
];

export const geometricMean = (ratios) => Math.exp(sum(ratios.map(Math.log)) / ratios.length);

function formatMean(pairs) {
  const mean = geometricMean(pairs.map(([rival, ours]) => rival?.warmMs / ours?.warmMs));
  return markIf(
    pairs.flat().some((timing) => timing?.worse),
    formatRatio(mean),
  );
}

/** One line for each workload. A mean is blank unless every headline workload of the run has that ratio. */
export function summaryTable(races, entrants) {
  const hosts = HOSTS.filter((id) => entrants.some((entrant) => entrant.id === id));
  const comparisons = [
    ...COMPARISONS,
    ...hosts.map((id) => ({ title: `mt vs ${id}`, ours: 'thetaml-mt', rivals: [id] })),
  ];
  const lines = Object.entries(races).map(([name, race]) => {
    const { timings = {} } = race;
    return [
      name,
      ...OURS.map((id) => formatTime(timings[id]?.warmMs, workloads[name], race)),
      ...comparisons.map((comparison) => formatSpeedup(...pair(race, comparison))),
      fastest(timings, GUESTS) ?? BLANK,
      fastest(timings, F64_PEERS) ?? BLANK,
    ];
  });

  const headline = Object.keys(races).filter((name) => workloads[name].headline);
  if (headline.length > 1) {
    const mean = (comparison) => formatMean(headline.map((name) => pair(races[name], comparison)));
    lines.push(['geometric mean', ...OURS.map(() => ''), ...comparisons.map(mean)]);
  }

  const header = [
    'Workload',
    ...OURS,
    ...comparisons.map(({ title }) => title),
    'Other native',
    'Fastest f64 peer',
  ];
  const note = headline.length > 1 ? `\nThe mean is over ${headline.join(', ')}.` : '';
  return `${markdownTable(header, lines)}\n\n${WORSE_NOTE}${note}`;
}
