// Each peer has a package.json of its own, so that it installs, or fails to, without the others.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Missing } from './outcome.js';
import { benchPath } from './paths.js';
import { runProcess } from './process.js';

/** Each Python adapter's own environment. Intel's extension fails over a later scikit-learn. */
const ENVIRONMENTS = {
  sklearn: { folder: 'python', variable: 'PYTHON', packages: ['scikit-learn=1.9', 'pandas'] },
  sklearnex: {
    folder: 'sklearnex',
    variable: 'SKLEARNEX_PYTHON',
    packages: ['scikit-learn-intelex=2025.11', 'scikit-learn=1.7.2'],
  },
  lightgbm: {
    folder: 'lightgbm',
    variable: 'LIGHTGBM_PYTHON',
    packages: ['lightgbm=4.7=cpu*', 'scikit-learn=1.9'],
  },
};

const INSTALL_LIMIT_SECONDS = 900;

export function readManifest(folder) {
  const path = join(folder, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

async function install(what, command, args, options) {
  console.error(`installing ${what}`);
  try {
    await runProcess(command, args, { limitSeconds: INSTALL_LIMIT_SECONDS, ...options });
  } catch (error) {
    throw new Missing(`could not install ${what} (${error.message})`, { cause: error });
  }
}

/** Installs a folder's pinned dependencies unless they are there, and returns their names and versions. */
export async function ensurePackages(folder) {
  const pins = Object.entries(readManifest(folder).dependencies);
  const versions = pins.map((pin) => pin.join(' ')).join(', ');
  const isInstalled = ([name, version]) =>
    readManifest(join(folder, 'node_modules', name)).version === version;
  if (!pins.every(isInstalled)) {
    const flags = ['--prefix=.', '--no-package-lock', '--no-audit', '--ignore-scripts'];
    await install(versions, 'npm', ['install', ...flags], {
      cwd: folder,
      shell: process.platform === 'win32',
    });
  }
  return versions;
}

/** The interpreter that the adapter's variable names, or else one with its packages from conda-forge. */
export async function ensurePython(adapter) {
  const { folder, variable, packages } = ENVIRONMENTS[adapter];
  if (process.env[variable]) return process.env[variable];
  // Under node_modules, where linters and formatters do not look.
  const prefix = benchPath(`node_modules/.cache/${folder}`);
  const python = join(prefix, process.platform === 'win32' ? 'python.exe' : 'bin/python');
  if (!existsSync(python)) {
    const flags = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
    await install(packages.join(', '), 'micromamba', ['create', ...flags, ...packages]);
  }
  return python;
}
