// Installs and builds when either is out of date, so that `npm start` and `npm test` work on a fresh clone.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const run = (command) => execSync(command, { stdio: 'inherit' });

if (changed('node_modules/.package-lock.json') < changed('package-lock.json')) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}
const configs = ['package.json', 'asconfig.json', 'tsconfig.json', 'rollup.config.js', 'scripts/build.js'];
const built = changed('dist/kernels.wasm');
if ([...configs, ...filesIn('src'), ...filesIn('assembly')].some((path) => changed(path) > built)) {
  run('npm run --silent build');
}
