import { expect, test } from 'vitest';
import { InputError } from '../../src/index.js';
import { plotRoc } from '../../src/plot/index.js';
import { expectRefusal } from '../support/index.js';
import { dataOf, expectPoints, select, texts } from './picture.js';

const [y, scores] = [
  ['no', 'no', 'yes', 'yes'],
  [0.1, 0.4, 0.35, 0.8],
];

test('the curve and its area are those worked out by hand', () => {
  const svg = plotRoc(y, scores);
  expectPoints(
    dataOf(svg, select(svg, 'roc')),
    [
      [0, 0],
      [0, 0.5],
      [0.5, 0.5],
      [0.5, 1],
      [1, 1],
    ],
    0.001,
  );
  expect(texts(svg, 'legend')).toEqual(['yes (AUC 0.750)', 'chance']);
  expect(texts(plotRoc(y, scores, { posLabel: 'no' }), 'legend')[0]).toBe('no (AUC 0.250)');
  expect(texts(plotRoc(y, scores, { sampleWeight: [3, 1, 1, 1] }), 'legend')[0]).toBe('yes (AUC 0.875)');
});

test('each class that has rows gets a curve from its own column', () => {
  const table = [
    [0.8, 0, 0.1, 0.1],
    [0.1, 0, 0.2, 0.7],
    [0.3, 0, 0.4, 0.3],
  ];
  const svg = plotRoc(['a', 'c', 'd'], table, { labels: ['a', 'b', 'c', 'd'] });
  expect(texts(svg, 'legend')).toEqual(['a (AUC 1.000)', 'c (AUC 0.500)', 'd (AUC 0.500)', 'chance']);
});

test('one class, or one score for three, is refused', () => {
  expectRefusal(() => plotRoc([1, 1], [0.2, 0.3]), InputError, /two classes/);
  expectRefusal(() => plotRoc([1, 2, 3], [0.2, 0.3, 0.4]), InputError, /a column for each/);
});
