import { parseArgs } from 'node:util';
import { contenders, isAmong } from './contenders.js';
import { measurements } from './measurements/index.js';
import { workloadGroups, workloads } from './workloads/index.js';

const FAMILIES = Object.entries({ ...workloadGroups, runtime: measurements }).map(([name, rows]) => [
  name,
  Object.keys(rows),
]);
const ROWS = FAMILIES.flatMap(([, rows]) => rows);
const GROUPS = new Map([
  ...FAMILIES,
  ['headline', ROWS.filter((name) => workloads[name]?.headline)],
  ['all', ROWS],
]);
const DEFAULT_ROWS = ROWS.filter((name) => !workloads[name]?.onRequest);
const CONTENDER_NAMES = [
  ...new Set([...contenders.map(({ group }) => group), ...contenders.map(({ id }) => id)]),
];
const DEFAULT_CONTENDERS = contenders.filter(({ host }) => !host).map(({ id }) => id);

const starIfOnRequest = (name) => (DEFAULT_ROWS.includes(name) ? name : `${name}*`);

export const usage = `Usage: npm run bench -- [row or group...] [options]

${FAMILIES.map(([name, rows]) => `  ${name.padEnd(16)}${rows.map(starIfOnRequest).join(', ')}`).join('\n')}
  headline        ${GROUPS.get('headline').join(', ')}
  all             every row; with nothing named, every row without a star

  --only a,b      contenders or groups: ${CONTENDER_NAMES.join(', ')}
                  (default: all but the hosts, which run the headline rows in Deno and in Chromium)
  --repeat N      launch each contender N times, interleaved, and keep the best (default: 1)
  --limit S       seconds allowed to each process (default: 150)
  --slow          also run the contenders that a row leaves out to save time
  --json FILE     also write the results as JSON
  --chart FILE    also draw the headline ratios as an SVG
  --from FILE     run nothing, and report the results that --json saved; repeat it to join several runs
  --help

  THETAML_DATA    a folder with the real tables
  PYTHON          an interpreter with scikit-learn (default: one is installed with micromamba)
  LIGHTGBM_PYTHON, SKLEARNEX_PYTHON   the same for LightGBM and for scikit-learn-intelex`;

function checkNames(kind, names, known) {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`Unknown ${kind} '${unknown}'.`);
}

/** Reads the command line; throws on anything that it does not know. */
export function parseOptions(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      only: { type: 'string' },
      repeat: { type: 'string', default: '1' },
      limit: { type: 'string', default: '150' },
      slow: { type: 'boolean', default: false },
      json: { type: 'string' },
      chart: { type: 'string' },
      from: { type: 'string', multiple: true },
      help: { type: 'boolean' },
    },
  });
  const named = positionals.flatMap((name) => GROUPS.get(name) ?? name);
  const rows = named.length > 0 ? [...new Set(named)] : DEFAULT_ROWS;
  const only = values.only?.split(',') ?? DEFAULT_CONTENDERS;
  const [repeat, limitSeconds] = [Number(values.repeat), Number(values.limit)];

  checkNames('row', rows, ROWS);
  checkNames('contender', only, CONTENDER_NAMES);
  if (!Number.isInteger(repeat) || repeat < 1) throw new Error('--repeat takes a whole number above 0.');
  if (!Number.isFinite(limitSeconds) || limitSeconds <= 0) throw new Error('--limit takes seconds above 0.');
  if (values.from && (named.length > 0 || values.only))
    throw new Error('--from takes no rows and no --only.');

  return {
    workloadNames: rows.filter((name) => name in workloads),
    measurementNames: rows.filter((name) => name in measurements),
    chosen: contenders.filter((contender) => isAmong(contender, only)),
    repeat,
    limitSeconds,
    includeSlow: values.slow,
    jsonFile: values.json,
    chartFile: values.chart,
    savedFiles: values.from,
    help: values.help,
  };
}
