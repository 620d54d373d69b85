// Redraws docs/images: runs each example that writes SVG files, and keeps those that its page shows.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { allExamples, REPOSITORY, textOf } from './markdown.js';

for (const { page, code } of allExamples().filter((example) => example.code.includes('.svg'))) {
  // Within the package, where its own name resolves.
  const folder = mkdtempSync(join(REPOSITORY, 'build/images-'));
  execFileSync(process.execPath, ['--input-type=module'], { cwd: folder, input: code });
  for (const name of readdirSync(folder).filter((file) => textOf(page).includes(`(images/${file})`)))
    renameSync(join(folder, name), join(REPOSITORY, 'docs/images', name));
  rmSync(folder, { recursive: true });
}
