import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../runtimes/support/processes.js';

/** The ```js blocks of a page, each with the line where it opens. */
export function examplesIn(page) {
  const text = readFileSync(join(REPOSITORY, page), 'utf8');
  return Array.from(text.matchAll(/^ *```js\n([^]*?)^ *```$/gm), ({ 1: code, index }) => ({
    page,
    line: text.slice(0, index).split('\n').length,
    code,
  }));
}

export function allExamples() {
  const docs = readdirSync(join(REPOSITORY, 'docs'), { recursive: true }).filter((name) =>
    name.endsWith('.md'),
  );
  return ['README.md', ...docs.map((name) => `docs/${name}`)].flatMap(examplesIn);
}
