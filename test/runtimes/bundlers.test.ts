import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, inject, test } from 'vitest';
import webpack from 'webpack';
import { BROWSERS, ISOLATED, serve, visit } from './support/browser.js';
import { run, testTool } from './support/processes.js';
import { expectReport, THREADED } from './support/reports.js';

const project = inject('project');

async function logOf(tool, ...args) {
  const { stdout, stderr } = await run([testTool(tool), ...args], project);
  return stdout + stderr;
}

/** Each makes a minified bundle of src/index.js in `folder`, is told nothing else, and returns its log. */
const BUNDLERS = {
  vite: (folder) => logOf('vite', 'build', `--outDir=${folder}`, '--base=./'),
  esbuild: (folder) =>
    logOf('esbuild', 'src/index.js', '--bundle', '--minify', `--outfile=${folder}/main.js`),
  webpack: (folder) =>
    new Promise((resolve, reject) => {
      const options = { mode: 'production', context: project, output: { path: join(project, folder) } };
      webpack(options, (error, stats) => (error ? reject(error) : resolve(stats.toString())));
    }),
};

const COMPLAINT = /warn|error|externalized|\(!\)/i;
const entry = join(project, 'src/index.js');
const withLoadModel = readFileSync(entry, 'utf8');
/** The same application, opening its model with the class's own `load`. */
const withOneClass = withLoadModel
  .replace('loadModel, ', '')
  .replace('loadModel, ', 'loadModel: (saved) => LinearRegression.load(saved), ');

async function expectWorkingBundle(name) {
  const folder = join(project, name);
  const scripts = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.js'));
  expect(scripts).toHaveLength(1);
  expect(readFileSync(join(folder, scripts[0]), 'utf8')).not.toContain('class LeastSquaresModel');

  // Vite writes its own page.
  cpSync(join(project, 'bundled.html'), join(folder, 'index.html'), { force: false });
  const { output, messages } = await visit(browser, `${await serve(ISOLATED)}/${name}/index.html`);
  expect(messages).toEqual([]);
  expectReport(output, THREADED);
}

let browser;
beforeAll(async () => void (browser = await BROWSERS.Chromium()));
afterAll(() => browser?.close());
afterEach(() => writeFileSync(entry, withLoadModel));

test.each(Object.keys(BUNDLERS))(
  '%s bundles one estimator without a warning, and the result keeps Wasm, threads and saving',
  async (name) => {
    writeFileSync(entry, withOneClass);
    expect(await BUNDLERS[name](name)).not.toMatch(COMPLAINT);
    await expectWorkingBundle(name);
  },
);

test.each(Object.keys(BUNDLERS))(
  '%s bundles loadModel, and so every estimator, with no warning but advice on size',
  async (name) => {
    const complaints = (await BUNDLERS[name](`${name}-all`))
      .split('\n')
      .filter((line) => COMPLAINT.test(line));
    const sizeAdvice =
      /OVER_SIZE_LIMIT|NO_ASYNC_CHUNKS|compiled with 3 warnings|larger than 500 kB|chunkSizeWarningLimit/;
    expect(complaints.filter((line) => !sizeAdvice.test(line))).toEqual([]);
    await expectWorkingBundle(`${name}-all`);
  },
);
