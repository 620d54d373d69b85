import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ensurePackages } from '../../harness/install.js';
import { Missing } from '../../harness/outcome.js';
import { benchPath } from '../../harness/paths.js';
import { servePage } from './server.js';

const QUIET_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

function findChromium() {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Missing('no chromium on PATH');
  return found;
}

/** Lends `work` the Chromium on PATH, headless, and able to reach only the loopback address. */
export async function withChromium(work) {
  const executablePath = findChromium();
  await ensurePackages(benchPath('hosts/chromium'));
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({ executablePath, args: QUIET_FLAGS });
  try {
    return await work(browser);
  } finally {
    await browser.close();
  }
}

/** Calls the default export of `script`, a path in bench/, with the settings and the arrays, in a fresh page. */
export async function runInPage(browser, { script, isolated, settings, arrays }) {
  const page = await browser.newPage();
  const server = await servePage({ isolated, arrays });
  try {
    await page.goto(server.url);
    return await page.evaluate(
      async (call) => {
        if (globalThis.crossOriginIsolated !== call.isolated)
          throw new Error('the page has the wrong isolation');
        const received = {};
        for (const name of call.names)
          received[name] = new Float64Array(await (await fetch(`/arrays/${name}`)).arrayBuffer());
        return (await import(`/bench/${call.script}`)).default(call.settings, received);
      },
      { script, isolated, settings, names: Object.keys(arrays) },
    );
  } finally {
    server.close();
    await page.close();
  }
}
