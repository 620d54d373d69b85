import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, inject, test } from 'vitest';
import * as thetaml from '../../dist/index.js';
import { toWasmText } from '../../src/runtime/wasm-text.js';
import { run, testTool } from '../runtimes/support/processes.js';

const project = inject('project');
const estimators = Object.keys(thetaml).filter((name) => typeof thetaml[name].load === 'function');

async function bundle(source) {
  writeFileSync(join(project, 'sized.js'), source);
  return (await run([testTool('esbuild'), 'sized.js', '--bundle', '--minify', '--format=esm'], project))
    .stdout;
}

const bundleOf = (name) => bundle(`export { ${name} } from 'thetaml';`);
const kilobytes = (code) => gzipSync(code).length / 1000;
/** The estimators whose classes are in `code`, known by the literal name that each carries. */
const estimatorsIn = (code) => estimators.filter((name) => new RegExp(`type(=|",)"${name}"`).test(code));

test('the whole main entry takes at most 200 kB, minified and gzipped', async ({ annotate }) => {
  const code = await bundle(`export * from 'thetaml';`);
  await annotate(`${kilobytes(code)} kB`);
  expect(estimatorsIn(code)).toEqual(estimators);
  expect(kilobytes(code)).toBeLessThanOrEqual(200);
});

test.for(estimators)('%s alone takes at most 100 kB', async (name, { annotate }) => {
  const size = kilobytes(await bundleOf(name));
  await annotate(`${size} kB`);
  expect(size).toBeLessThanOrEqual(100);
});

test('a bundle of LinearRegression holds no other estimator and no data set', async () => {
  const code = await bundleOf('LinearRegression');
  expect(estimatorsIn(code)).toEqual(['LinearRegression']);
  const firstPatient = '59 2 32.1 101';
  expect(await bundle(`export * from 'thetaml/datasets';`)).toContain(firstPatient);
  expect(code).not.toContain(firstPatient);
});

test('a bundle carries only the kits of kernels that it uses', async () => {
  expect(await bundleOf('DecisionTreeClassifier')).toContain('walkTrees');
  expect(await bundleOf('LinearRegression')).not.toContain('walkTrees');
});

test('a bundle of one metric holds no estimator and no Wasm', async () => {
  const code = await bundleOf('r2Score');
  expect(estimatorsIn(code)).toEqual([]);
  const wasmHeader = toWasmText(new TextEncoder().encode('\0asm'));
  expect(await bundleOf('LinearRegression')).toContain(wasmHeader);
  expect(code).not.toContain(wasmHeader);
});

test('only thetaml/plot holds any of d3', () => {
  const loaded = (file) => {
    const code = readFileSync(new URL(`../../dist/${file}`, import.meta.url), 'utf8');
    const chunks = Array.from(code.matchAll(/^(?:import|export)\b.* '\.\/(.+)';$/gm), ([, chunk]) => chunk);
    return [code, ...chunks.flatMap(loaded)];
  };
  // Each module of d3 opens with a comment that names it, and the build keeps comments.
  const holdsD3 = (file) => loaded(file).some((code) => /d3js\.org|from 'd3-/.test(code));
  expect(loaded('index.js').length).toBeGreaterThan(1);
  const entries = ['index', 'linalg', 'theory', 'csv', 'plot', 'datasets'];
  expect(entries.filter((entry) => holdsD3(`${entry}.js`))).toEqual(['plot']);
});
