import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject, test } from 'vitest';
import { run } from '../runtimes/support/processes.js';
import { allExamples } from '../../scripts/markdown.js';

test.concurrent.for(allExamples().map(({ page, line, code }) => [`${page}:${line}`, code]))(
  'the example at %s runs as a whole program, with no warning',
  async ([, code], { expect }) => {
    const folder = mkdtempSync(join(inject('project'), 'example-'));
    writeFileSync(join(folder, 'example.js'), code);
    expect((await run([process.execPath, 'example.js'], folder)).stderr).toBe('');
  },
);
