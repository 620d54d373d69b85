// Reads a plot back, as a viewer would see it.
import { expect } from 'vitest';
import { dataAt } from '../../src/plot/index.js';

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"' };
const TOKEN = /<(\/?)([a-z]+)((?: [a-zA-Z-]+="[^"<&]*")*)(\/?)>|((?:[^<>&]|&(?:amp|lt|gt|quot);)+)/gy;

/** The tree of elements. It fails on anything that is not well formed, and on a number that is none. */
export function parse(svg) {
  const open = [{ children: [] }];
  let length = 0;
  for (const [token, closes, name, listed, isEmpty, text] of svg.matchAll(TOKEN)) {
    length += token.length;
    if (text) open.at(-1).text += text.replace(/&(\w+);/g, (_, entity) => ENTITIES[entity]);
    else if (closes) expect(open.pop().name).toBe(name);
    else {
      if (/NaN|undefined|Infinity|(width|height)="-/.test(listed)) expect.fail(token.slice(0, 300));
      const attributes = Object.fromEntries(
        Array.from(listed.matchAll(/ (.+?)="(.*?)"/g), (found) => found.slice(1)),
      );
      const node = { ...attributes, name, text: '', children: [] };
      open.at(-1).children.push(node);
      if (!isEmpty) open.push(node);
    }
  }
  expect([length, open.length, open[0].children.length]).toEqual([svg.length, 1, 1]);
  return open[0].children[0];
}

const within = (node) => [node, ...node.children.flatMap(within)];

export const elements = (svg) => within(parse(svg));

/** The elements of that name which have the class, or lie in one that has it. */
export function select(svg, className, name = 'path') {
  const roots = className ? elements(svg).filter((node) => node.class === className) : [parse(svg)];
  return roots.flatMap(within).filter((node) => node.name === name);
}

export const texts = (svg, className) => select(svg, className, 'text').map(({ text }) => text);

/** Each piece of a path as its points in pixels. A marker is a piece of one point, its centre. */
export function pieces({ d }) {
  return d
    .split('M')
    .slice(1)
    .map((piece) => Array.from(piece.matchAll(/(?:^|L)(-?[\d.]+),(-?[\d.]+)/g), ([, x, y]) => [+x, +y]));
}

/** The points of those paths that lie within the axes, in the units of the data. */
export function dataOf(svg, paths) {
  const root = svg.slice(0, svg.indexOf('>'));
  return paths
    .flatMap(pieces)
    .flat()
    .map(([x, y]) => dataAt(root, x, y))
    .filter(Boolean);
}

export function encloses(rings, [x, y]) {
  let inside = false;
  for (const ring of rings) {
    ring.forEach(([x1, y1], i) => {
      const [x2, y2] = ring.at(i - 1);
      if (y1 > y !== y2 > y && x < x1 + ((x2 - x1) * (y - y1)) / (y2 - y1)) inside = !inside;
    });
  }
  return inside;
}

export const rangeOf = (svg, axis) => parse(svg)[`data-${axis}-range`].split(' ').map(Number);

export function expectPoints(actual, expected, tolerance) {
  expect(actual).toHaveLength(expected.length);
  const misses = actual.flatMap((point, i) => point.map((value, j) => Math.abs(value - expected[i][j])));
  expect(Math.max(...misses)).toBeLessThan(tolerance);
}
