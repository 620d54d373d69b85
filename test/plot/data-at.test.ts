import { expect, test } from 'vitest';
import { InputError } from '../../src/index.js';
import { dataAt, plotConfusionMatrix, plotCostHistory } from '../../src/plot/index.js';
import { expectRefusal } from '../support/index.js';
import { expectPoints, parse, select } from './picture.js';

const svg = plotCostHistory([900, 2], { xRange: [-1, 3], yRange: [1, 10_000], yScale: 'log' });
const [left, top, width, height] = parse(svg)['data-area'].split(' ').map(Number);

test('the corners and the middle of the area are those of the ranges', () => {
  const spots = [
    [left, top + height],
    [left + width, top],
    [left + width / 2, top + height / 2],
  ];
  expectPoints(
    spots.map((spot) => dataAt(svg, ...spot)),
    [
      [-1, 1],
      [3, 10_000],
      [1, 100],
    ],
    1e-9,
  );
});

test('each tick stands at the value that it names', () => {
  const ticks = select(svg, 'x-ticks', 'text');
  const named = ticks.map(({ text }) => [Number(text.replace('−', '-'))]);
  expectPoints(
    ticks.map(({ x }) => dataAt(svg, +x, top).slice(0, 1)),
    named,
    0.001,
  );
});

test('an element serves as well as the string, and outside the axes there is nothing', () => {
  const root = { getAttribute: (name) => parse(svg)[name] ?? null };
  expect(dataAt(root, 200, 200)).toEqual(dataAt(svg, 200, 200));
  expect([dataAt(svg, left - 1, top), dataAt(svg, left, NaN)]).toEqual([null, null]);
  expectRefusal(() => dataAt(plotConfusionMatrix([1], [1]), 0, 0), InputError, /two axes/);
  expectRefusal(() => dataAt(null, 0, 0), InputError, /got null/);
});
