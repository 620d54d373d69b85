// As harness/child.js, but the calls are made on the main thread of a cross-origin isolated page.
import { setTimeout } from 'node:timers/promises';
import { readArrays, writeArrays } from '../../harness/exchange.js';
import { runInPage, withChromium } from './browser.js';

/** A browser that has just started keeps the cores busy for a while. */
const SETTLING_MS = 1000;

const job = JSON.parse(process.argv[2]);
const call = {
  script: 'harness/time-calls.js',
  isolated: true,
  settings: job,
  arrays: readArrays(job.inputFolder),
};
const { times, output } = await withChromium(async (browser) => {
  await setTimeout(SETTLING_MS);
  return runInPage(browser, call);
});
writeArrays(job.outputFolder, output);
console.log(JSON.stringify({ times }));
