import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { workloads } from '../workloads/index.js';

function readOne(file) {
  // JSON writes NaN as null.
  const results = JSON.parse(readFileSync(file, 'utf8'), (_, value) => value ?? NaN);
  if (!['machine', 'method', 'entrants', 'races', 'measured'].every((part) => results[part]))
    throw new Error(`${file} does not hold the results of a run.`);
  const unknown = Object.keys(results.races).find((name) => !Object.hasOwn(workloads, name));
  if (unknown) throw new Error(`${file} has the unknown row '${unknown}'.`);
  return results;
}

/** The saved runs as one. A row that comes again replaces the earlier one whole, so each ratio is from one run. */
export function readResults(files) {
  const runs = files.map(readOne);
  const [{ machine, method }] = runs;
  if (!runs.every((run) => isDeepStrictEqual([run.machine, run.method], [machine, method])))
    throw new Error('These runs differ in their machine, or in --repeat, --limit or --slow.');
  const entrants = new Map(runs.flatMap((run) => run.entrants).map((entrant) => [entrant.id, entrant]));
  const joined = (part) => Object.assign({}, ...runs.map((run) => run[part]));
  return {
    machine,
    method,
    entrants: [...entrants.values()],
    races: joined('races'),
    measured: joined('measured'),
  };
}
