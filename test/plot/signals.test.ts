import { expect, test } from 'vitest';
import { CapacityError } from '../../src/index.js';
import { plotSignals } from '../../src/plot/index.js';
import { expectRefusal, range } from '../support/index.js';
import { dataOf, expectPoints, rangeOf, select, texts } from './picture.js';

test('each column fills a lane of its own, the first at the top, whatever its scale', () => {
  const svg = plotSignals(
    [
      [0, 5e9, 7],
      [1e-9, -5e9, 7],
    ],
    { sampleRate: 4, featureNames: [...'abc'] },
  );
  const swing = 0.5 / 1.3;
  const expected = [
    [0, 2 - swing],
    [0.25, 2 + swing],
    [0, 1 + swing],
    [0.25, 1 - swing],
    [0, 0],
    [0.25, 0],
  ];
  expectPoints(dataOf(svg, select(svg, 'signal')), expected, 0.002);
  expect(texts(svg, 'y-ticks')).toEqual([...'cba']);
});

test('a long recording makes a small file, and a table on its side is refused', () => {
  const svg = plotSignals(new Float64Array(200_000).map((_, i) => Math.sin(i)));
  expect(svg.length).toBeLessThan(40_000);
  expect(rangeOf(svg, 'x')).toEqual([0, 199_999]);
  expectRefusal(() => plotSignals([range(1000)]), CapacityError, /Rows are instants/);
});
