import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path/posix';
import { expect, test } from 'vitest';
import { allPages, REPOSITORY, textOf } from '../../scripts/markdown.js';

const proseOf = (page) => textOf(page).replace(/^ *```[^]*?^ *```$/gm, '');

/** Where the relative links and images of a page lead, from the root of the repository. */
function linksIn(page) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  return Array.from(prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g), ([, path, anchor]) => ({
    file: path === '' ? page : normalize(join(dirname(page), path)),
    anchor,
  }));
}

/** The anchors that GitHub makes of a page's headings. */
function anchorsIn(page) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function resolves({ file, anchor }) {
  return existsSync(join(REPOSITORY, file)) && (anchor === undefined || anchorsIn(file).includes(anchor));
}

const filesLinkedFrom = (pages) => new Set(pages.flatMap(linksIn).map(({ file }) => file));

test.for(allPages())('every relative link in %s leads to a file, and to a heading in it', (page) => {
  expect(linksIn(page).filter((link) => !resolves(link))).toEqual([]);
});

test('the README links to every page', () => {
  const linked = filesLinkedFrom(['README.md']).add('README.md');
  expect(allPages().filter((page) => !linked.has(page))).toEqual([]);
});

test('every image is shown on some page', () => {
  const shown = filesLinkedFrom(allPages());
  const images = readdirSync(join(REPOSITORY, 'docs/images'));
  expect(images.filter((name) => !shown.has(`docs/images/${name}`))).toEqual([]);
});
