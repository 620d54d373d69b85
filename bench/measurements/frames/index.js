import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ensurePackages } from '../../harness/install.js';
import { Missing, TimedOut } from '../../harness/outcome.js';
import { benchPath } from '../../harness/paths.js';
import { workloads } from '../../workloads/index.js';
import { repeatLaunch } from '../repeat.js';
import { servePage } from './server.js';

const CASES = [true, false].flatMap((isolated) => [false, true].map((nested) => ({ isolated, nested })));
const QUIET_FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-sync'];

function findChromium() {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Missing('no chromium on PATH');
  return found;
}

async function timeOut(seconds) {
  await setTimeout(seconds * 1000, undefined, { ref: false });
  throw new TimedOut(`over ${seconds} s`);
}

/** The first fit of a fresh page. */
async function fitInPage(browser, { isolated, nested }, data, limitSeconds) {
  const page = await browser.newPage();
  const server = await servePage({ isolated, data });
  try {
    await page.goto(server.url);
    const job = { ...workloads.gd.settings, cols: data.cols, isolated, nested };
    const fit = page.evaluate(
      async ([script, settings]) => (await import(script)).watchFit(settings),
      ['/bench/measurements/frames/page.js', job],
    );
    return await Promise.race([fit, timeOut(limitSeconds)]);
  } finally {
    server.close();
    await page.close();
  }
}

/** The longest wait for an animation frame while `fitAsync` runs the gd workload in Chromium. */
export async function measureFrames({ repeat, limitSeconds }) {
  const executablePath = findChromium();
  await ensurePackages(benchPath('measurements/frames'));
  const { chromium } = await import('playwright-core');
  const data = workloads.gd.data();

  const browser = await chromium.launch({ executablePath, args: QUIET_FLAGS });
  try {
    const figures = [];
    for (const setup of CASES) {
      const launches = await repeatLaunch(repeat, () => fitInPage(browser, setup, data, limitSeconds));
      const [{ longestGapMs, fitMs, backend, threads }] = launches.sort(
        (a, b) => a.longestGapMs - b.longestGapMs,
      );
      const where = `${setup.isolated ? 'isolated' : 'not isolated'}, from ${setup.nested ? 'number[][]' : 'Matrix'}`;
      const how = `Chromium ${browser.version()}, ${backend}, threads: ${threads}, fit ${Math.round(fitMs)} ms`;
      figures.push({ label: `longest frame gap, ${where} (${how})`, value: longestGapMs, unit: 'ms' });
    }
    return figures;
  } finally {
    await browser.close();
  }
}
