// Installs and builds when either is out of date, so that `npm start` and `npm test` work on a fresh clone.
// Its arguments name further folders with packages of their own.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const run = (command, cwd) => execSync(command, { cwd, stdio: 'inherit' });

function ensureInstalled(folder, flags = '') {
  if (changed(join(folder, 'node_modules/.package-lock.json')) >= changed(join(folder, 'package-lock.json')))
    return;
  run(`npm ci --include=dev --no-audit --no-fund ${flags}`, folder);
}

ensureInstalled('.', '--ignore-scripts');
for (const folder of process.argv.slice(2)) ensureInstalled(folder);

const configs = ['package.json', 'asconfig.json', 'tsconfig.json', 'rollup.config.js'];
const built = changed('dist/kernels.wasm');
if ([...configs, ...['scripts', 'src', 'assembly'].flatMap(filesIn)].some((path) => changed(path) > built)) {
  run('npm run --silent build');
}
