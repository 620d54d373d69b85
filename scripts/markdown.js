// The pages of the manual, and the examples in them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const REPOSITORY = join(import.meta.dirname, '..');

const pagesIn = (folder) => readdirSync(join(REPOSITORY, folder)).filter((name) => name.endsWith('.md'));

/** Each page's path from the root of the repository. */
export function allPages() {
  return [...pagesIn('.'), ...pagesIn('docs').map((name) => `docs/${name}`)];
}

export function textOf(page) {
  return readFileSync(join(REPOSITORY, page), 'utf8');
}

/** The ```js blocks of a page, each with the line where it opens. */
export function examplesIn(page) {
  const text = textOf(page);
  return Array.from(text.matchAll(/^ *```js\n([^]*?)^ *```$/gm), ({ 1: code, index }) => ({
    page,
    line: text.slice(0, index).split('\n').length,
    code,
  }));
}

export function allExamples() {
  return allPages().flatMap(examplesIn);
}
