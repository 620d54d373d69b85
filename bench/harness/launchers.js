import { existsSync } from 'node:fs';
import { chromiumLauncher } from '../hosts/chromium/launcher.js';
import { denoLauncher } from '../hosts/deno/launcher.js';
import { ensurePackages, ensurePython, readManifest } from './install.js';
import { Missing } from './outcome.js';
import { benchPath } from './paths.js';
import { runProcess } from './process.js';

/**
 * @typedef {object} Launcher How to start a contender's process.
 * @property {string} command
 * @property {string[]} args The job follows these.
 * @property {NodeJS.ProcessEnv} [env]
 * @property {string} versions
 */

/** thetaml's name and version, if it has been built. */
export function requireBuild() {
  if (!existsSync(benchPath('../dist/index.js'))) throw new Missing('no dist/; run npm run build');
  return `thetaml ${readManifest(benchPath('..')).version}`;
}

async function nodeLauncher({ group, adapter }) {
  const packages =
    group === 'thetaml' ? requireBuild() : await ensurePackages(benchPath(`adapters/${adapter}`));
  return { command: process.execPath, args: [benchPath('harness/child.js')], versions: packages };
}

async function pythonLauncher({ adapter, settings: { threads } }) {
  const env = {
    ...process.env,
    OMP_NUM_THREADS: threads,
    OPENBLAS_NUM_THREADS: threads,
    MKL_NUM_THREADS: threads,
    PYTHONPATH: benchPath(''),
  };
  // These would hold OpenBLAS to an older processor's kernels.
  delete env.OPENBLAS_CORETYPE;
  delete env.OPENBLAS_L2_SIZE;
  const command = await ensurePython(adapter);
  const versions = await runProcess(command, [benchPath('harness/versions.py'), adapter], { env });
  return { command, args: [benchPath('harness/child.py')], env, versions };
}

async function hostLauncher({ host }) {
  const build = requireBuild();
  const launcher = await { deno: denoLauncher, chromium: chromiumLauncher }[host]();
  return { ...launcher, versions: `${build}, ${launcher.versions}` };
}

const LAUNCHERS = { thetaml: nodeLauncher, hosts: hostLauncher, peers: nodeLauncher, native: pythonLauncher };

/**
 * Installs what a contender needs.
 * @returns {Promise<Launcher>}
 */
export const prepareLauncher = (contender) => LAUNCHERS[contender.group](contender);
