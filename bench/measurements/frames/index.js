import { setTimeout } from 'node:timers/promises';
import { TimedOut } from '../../harness/outcome.js';
import { runInPage, withChromium } from '../../hosts/chromium/browser.js';
import { workloads } from '../../workloads/index.js';
import { repeatLaunch } from '../repeat.js';

const CASES = [true, false].flatMap((isolated) => [false, true].map((nested) => ({ isolated, nested })));

async function timeOut(seconds) {
  await setTimeout(seconds * 1000, undefined, { ref: false });
  throw new TimedOut(`over ${seconds} s`);
}

/** The first fit of a fresh page. */
function fitInPage(browser, { isolated, nested }, { X, y, cols }, limitSeconds) {
  const settings = { ...workloads.gd.settings, cols, nested };
  const fit = runInPage(browser, {
    script: 'measurements/frames/page.js',
    isolated,
    settings,
    arrays: { X, y },
  });
  return Promise.race([fit, timeOut(limitSeconds)]);
}

/** The longest wait for an animation frame while `fitAsync` runs the gd workload in Chromium. */
export function measureFrames({ repeat, limitSeconds }) {
  const data = workloads.gd.data();
  return withChromium(async (browser) => {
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
  });
}
