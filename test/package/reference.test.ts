import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import * as thetaml from '../../dist/index.js';
import { REPOSITORY, rootTool, run } from '../runtimes/support/processes.js';

test('the API reference builds with no warning, and lists every export of the main entry', async () => {
  const folder = join(inject('scratch'), 'api');
  const { stdout, stderr } = await run([rootTool('typedoc'), '--out', folder], REPOSITORY);
  expect(stdout + stderr).not.toContain('[warning]');
  const page = readFileSync(join(folder, 'modules/thetaml.html'), 'utf8');
  expect(Object.keys(thetaml).filter((name) => !page.includes(`/thetaml.${name}.html`))).toEqual([]);
});
