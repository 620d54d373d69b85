import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { REPOSITORY, run } from '../runtimes/support/processes.js';

const rows = Array.from({ length: 120 }, (_, i) => {
  const [size, town] = [40 + ((i * 37) % 100), ['Aach', 'Bonn', 'Celle'][i % 3]];
  return [`${size},5`, town, i === 7 ? '' : 2 * size + 30 * (i % 3), size > 90 ? 'large' : 'small'].join(';');
});

async function tour(...args) {
  const file = join(inject('scratch'), 'flats.csv');
  writeFileSync(file, ['size;town;price;kind', ...rows].join('\r\n'));
  return (await run([process.execPath, 'examples/tour.js', file, ...args], REPOSITORY)).stdout;
}

test('a column of numbers is predicted by regressors, without the rows that lack it', async () => {
  const stdout = await tour('price');
  expect(stdout).toContain('Rows left out for having no price: 1');
  expect(stdout).toMatch(/R² +Time\n.* (0\.99\d|1\.000) ±/);
  expect(stdout).not.toContain('failed');
});

test('a column of words is predicted by classifiers', async () => {
  const stdout = await tour('kind');
  expect(stdout).toMatch(/Accuracy +Time\n.* (0\.9\d\d|1\.000) ±/);
  expect(stdout).toContain('from that file: small (truly small)');
});

test('without a target, the columns are listed', async () => {
  await expect(tour()).rejects.toThrow('size, town, price, kind');
});
