import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const REPOSITORY = join(import.meta.dirname, '../../..');

export const rootTool = (name) => join(REPOSITORY, 'node_modules/.bin', name);
export const testTool = (name) => join(import.meta.dirname, '../node_modules/.bin', name);

/** The command that runs a script, in each runtime. */
export const RUNTIMES = {
  Node: [process.execPath],
  Deno: [testTool('deno'), 'run'],
  Bun: [testTool('bun')],
};

/** What a user's shell has: nothing that npm or Vitest added for this run. */
const environment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_(registry|cache)$)|VITEST|NODE_ENV$)/.test(name),
    ),
  ),
  NO_COLOR: '1',
  DENO_NO_UPDATE_CHECK: '1',
  DO_NOT_TRACK: '1',
};

/** Resolves with the output once the command has ended by itself, and without an error. */
export function run([command, ...args], cwd, { seconds = 170 } = {}) {
  return new Promise((resolve, reject) => {
    const options = { cwd, env: environment, timeout: 1000 * seconds, killSignal: 'SIGKILL' };
    execFile(command, args, options, (error, stdout, stderr) => {
      if (!error) return resolve({ stdout, stderr });
      const ending = error.killed
        ? `still ran after ${seconds} s`
        : `ended with ${error.code ?? error.signal}`;
      reject(new Error(`${[command, ...args].join(' ')} ${ending}\n${stdout}${stderr}`));
    });
  });
}

export function findOnPath(...names) {
  const found = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error(`These tests need ${names.join(' or ')} on PATH.`);
  return found;
}
