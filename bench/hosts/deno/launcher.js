import { ensurePackages } from '../../harness/install.js';
import { benchPath } from '../../harness/paths.js';

/** Deno runs the same script as Node. */
export async function denoLauncher() {
  const versions = await ensurePackages(benchPath('hosts/deno'));
  // The executable itself: a time limit would end the package's wrapper and leave Deno running.
  const { default: installer } = await import('deno/install_api.cjs');
  return {
    command: installer.runInstall(),
    args: ['run', '--allow-all', '--no-remote', '--no-lock', benchPath('harness/child.js')],
    env: { ...process.env, DENO_NO_UPDATE_CHECK: '1' },
    versions,
  };
}
