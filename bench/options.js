import { parseArgs } from 'node:util';
import { contenders } from './contenders.js';
import { measurements } from './measurements/index.js';
import { workloads } from './workloads.js';

const ROWS = [...Object.keys(workloads), ...Object.keys(measurements)];
const DEFAULT_ROWS = ROWS.filter((name) => !workloads[name]?.onRequest);
const CONTENDER_NAMES = [
  ...new Set([...contenders.map(({ group }) => group), ...contenders.map(({ id }) => id)]),
];

export const usage = `Usage: npm run bench -- [row...] [options]

Rows run by default: ${DEFAULT_ROWS.join(', ')}
Rows run when named: ${ROWS.filter((name) => !DEFAULT_ROWS.includes(name)).join(', ')}

  --only a,b      contenders or groups: ${CONTENDER_NAMES.join(', ')}
  --repeat N      launch each contender N times, interleaved, and keep the best (default: 1)
  --limit S       seconds allowed to each process (default: 60)
  --json FILE     also write the results as JSON
  --help

  THETAML_DATA    a folder with the real tables
  PYTHON          an interpreter with scikit-learn (default: one is installed with micromamba)`;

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
      limit: { type: 'string', default: '60' },
      json: { type: 'string' },
      help: { type: 'boolean' },
    },
  });
  const rows = positionals.length > 0 ? [...new Set(positionals)] : DEFAULT_ROWS;
  const only = values.only?.split(',') ?? CONTENDER_NAMES;
  const [repeat, limitSeconds] = [Number(values.repeat), Number(values.limit)];

  checkNames('row', rows, ROWS);
  checkNames('contender', only, CONTENDER_NAMES);
  if (!Number.isInteger(repeat) || repeat < 1) throw new Error('--repeat takes a whole number above 0.');
  if (!Number.isFinite(limitSeconds) || limitSeconds <= 0) throw new Error('--limit takes seconds above 0.');

  return {
    workloadNames: rows.filter((name) => name in workloads),
    measurementNames: rows.filter((name) => name in measurements),
    chosen: contenders.filter(({ id, group }) => only.includes(id) || only.includes(group)),
    repeat,
    limitSeconds,
    jsonFile: values.json,
    help: values.help,
  };
}
