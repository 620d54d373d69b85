// Redraws docs/images, by running there each example of the manual that writes an SVG file.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { allExamples, REPOSITORY } from './markdown.js';

for (const { page, line, code } of allExamples()) {
  if (!/writeFileSync\(\s*['`][^'`]*\.svg/.test(code)) continue;
  console.log(`${page}:${line}`);
  execFileSync(process.execPath, ['--input-type=module'], {
    cwd: join(REPOSITORY, 'docs/images'),
    input: code,
  });
}
