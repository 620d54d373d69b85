import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import webpack from 'webpack';
import { BROWSERS, ISOLATED, serve, visit } from './support/browser.js';
import { run, testTool } from './support/processes.js';
import { expectReport, THREADED } from './support/reports.js';

const project = inject('project');

async function logOf(tool, ...args) {
  const { stdout, stderr } = await run([testTool(tool), ...args], project);
  return stdout + stderr;
}

/** Each makes a minified bundle in a folder of its own name, is told nothing else, and returns its log. */
const BUNDLERS = {
  vite: () => logOf('vite', 'build', '--outDir=vite', '--base=./'),
  esbuild: () => logOf('esbuild', 'src/index.js', '--bundle', '--minify', '--outfile=esbuild/main.js'),
  webpack: () =>
    new Promise((resolve, reject) => {
      const options = { mode: 'production', context: project, output: { path: join(project, 'webpack') } };
      webpack(options, (error, stats) => (error ? reject(error) : resolve(stats.toString())));
    }),
};

let browser;
beforeAll(async () => void (browser = await BROWSERS.Chromium()));
afterAll(() => browser?.close());

test.each(Object.keys(BUNDLERS))(
  '%s bundles without a warning, and the result keeps Wasm, threads and saving',
  async (name) => {
    expect(await BUNDLERS[name]()).not.toMatch(/warn|error|externalized|\(!\)/i);
    const folder = join(project, name);
    const scripts = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.js'));
    expect(scripts).toHaveLength(1);
    expect(readFileSync(join(folder, scripts[0]), 'utf8')).not.toContain('class LeastSquaresModel');

    // Vite writes its own page.
    cpSync(join(project, 'bundled.html'), join(folder, 'index.html'), { force: false });
    const { output, messages } = await visit(browser, `${await serve(ISOLATED)}/${name}/index.html`);
    expect(messages).toEqual([]);
    expectReport(output, THREADED);
  },
);
