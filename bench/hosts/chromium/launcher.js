import { benchPath } from '../../harness/paths.js';
import { withChromium } from './browser.js';

export async function chromiumLauncher() {
  const versions = await withChromium((browser) => `Chromium ${browser.version()}, cross-origin isolated`);
  return { command: process.execPath, args: [benchPath('hosts/chromium/child.js')], versions };
}
