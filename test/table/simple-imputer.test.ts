import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, SimpleImputer } from '../../src/index.js';
import { expectNear, expectRefusal, range } from '../support/index.js';

const statisticOf = (strategy, values) =>
  new SimpleImputer({ strategy }).fit(values.map((value) => [value])).statistics[0];

const naive = {
  mean: (sorted) => sorted.reduce((sum, value) => sum + value) / sorted.length,
  median: (sorted) => (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2,
  mostFrequent(sorted) {
    const counts = sorted.map((value) => sorted.filter((other) => other === value).length);
    return sorted[counts.indexOf(Math.max(...counts))];
  },
};

test.each(Object.keys(naive))('%s is that of the values that are present', async (strategy) => {
  const cell = fc.option(fc.integer({ min: -20, max: 20 }).map((tenths) => tenths / 10));
  const agrees = fc.property(fc.array(cell, { minLength: 1, maxLength: 200, size: 'max' }), (cells) => {
    const sorted = cells.filter((value) => value !== null).sort((a, b) => a - b);
    expect(statisticOf(strategy, cells)).toBeCloseTo(sorted.length > 0 ? naive[strategy](sorted) : 0, 12);
  });
  await fc.assert(agrees);
});

test('huge, tiny and offset columns keep their digits', () => {
  expectNear(statisticOf('mean', [1.7e308, -1.7e308, 1.5e308]), 0.5e308, 1e-15);
  expectNear(statisticOf('median', [1.7e308, 1.5e308]), 1.6e308, 1e-15);
  expectNear(statisticOf('mean', [1e-300, 3e-300]), 2e-300, 1e-15);
  expect(
    statisticOf(
      'mean',
      range(999, (i) => 1e15 + (i % 3)),
    ),
  ).toBe(1e15 + 1);
  expect(
    statisticOf(
      'mean',
      range(7, () => 0.1),
    ),
  ).toBe(0.1);
});

test('0 and -0 are one value', () => {
  expect(statisticOf('mostFrequent', [-1, -1, 0, -0, -0])).toBe(0);
});

test('a table of many batches is filled throughout', () => {
  const X = range(50_001, (i) => [i % 2 ? null : i, i % 5 ? 3 : NaN]);
  const filled = new SimpleImputer({ strategy: 'median' }).fitTransform(X);
  expectNear(
    filled,
    range(50_001, (i) => [i % 2 ? 25_000 : i, 3]),
    0,
  );
});

test('a marker means missing, and only columns that had gaps get an indicator', () => {
  const imputer = new SimpleImputer({
    strategy: 'constant',
    fillValue: 9,
    missingValues: -1,
    addIndicator: true,
  });
  imputer.fit([
    [1, -1],
    [2, 5],
  ]);
  expect(
    imputer
      .transform([
        [NaN, 4],
        [3, -1],
      ])
      .toArray(),
  ).toEqual([
    [9, 4, 0],
    [3, 9, 1],
  ]);
  expect(imputer.featureNamesOut(['a', 'b'])).toEqual(['a', 'b', 'missingindicator_b']);
});

test('a fillValue that would have no effect is refused', () => {
  expectRefusal(() => new SimpleImputer({ fillValue: 1 }), InputError, /constant/);
});
