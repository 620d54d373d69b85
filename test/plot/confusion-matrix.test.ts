import { expect, test } from 'vitest';
import { CapacityError, InputError } from '../../src/index.js';
import { plotConfusionMatrix } from '../../src/plot/index.js';
import { expectRefusal, range } from '../support/index.js';
import { select, texts } from './picture.js';

const [actual, predicted] = [[...'aaab'], [...'abbb']];

test('true classes go down and predicted ones across, and larger counts are deeper', () => {
  const svg = plotConfusionMatrix(actual, predicted);
  expect(texts(svg, 'cells')).toEqual(['1', '2', '0', '1']);
  const [first, right, below] = select(svg, 'cells', 'rect');
  expect([right.y, below.x]).toEqual([first.y, first.x]);
  expect(+right['fill-opacity']).toBeGreaterThan(+first['fill-opacity']);
  expect(select(svg, 'cells', 'title')[1].text).toBe('a predicted as b: 2');
});

test('labels, names and normalize shape the table', () => {
  const svg = plotConfusionMatrix(actual, predicted, {
    labels: ['b', 'a'],
    classNames: ['B', 'A'],
    normalize: 'true',
  });
  expect(texts(svg, 'cells')).toEqual(['1.00', '0.00', '0.67', '0.33']);
  expect([texts(svg, 'x-ticks'), texts(svg, 'y-ticks')]).toEqual([
    ['B', 'A'],
    ['B', 'A'],
  ]);
});

test('26 classes show their counts without the zeros, and too many are refused', () => {
  expect(texts(plotConfusionMatrix(range(26), range(26)), 'cells')).toEqual(range(26, () => '1'));
  expectRefusal(() => plotConfusionMatrix(range(101), range(101)), CapacityError, /100 classes/);
  expectRefusal(() => plotConfusionMatrix(actual, ['a']), InputError, /must match/);
});
