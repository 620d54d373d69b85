// Times one JavaScript contender on one job (see race.js). Prints `{ times, peakBytes }`: each call's time in
// ms, and how far resident memory rose during the first.
import { existsSync, readFileSync } from 'node:fs';
import { readArrays, writeArrays } from './exchange.js';
import timeCalls from './time-calls.js';

const STATUS = '/proc/self/status';

/** Linux only, and NaN elsewhere: getrusage's peak will not do, since it starts from the parent's. */
function memoryBytes(field) {
  if (!existsSync(STATUS)) return NaN;
  return 1024 * Number.parseInt(readFileSync(STATUS, 'utf8').split(`${field}:`)[1]);
}

const job = JSON.parse(process.argv[2]);
const { output, ...measured } = await timeCalls(job, readArrays(job.inputFolder), memoryBytes);
writeArrays(job.outputFolder, output);
// A peer's idle workers must not keep the process alive until the time limit.
process.stdout.write(`\n${JSON.stringify(measured)}\n`, () => process.exit());
