import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, loadModel, MinMaxScaler, NumericalError, StandardScaler } from '../../src/index.js';
import { expectNear, expectRefusal, flat, onBothBackends, randomRows, range } from '../support/index.js';

const column = (values) => values.map((value) => [value]);
const Z = Math.sqrt(1.5);

onBothBackends('the scalers', () => {
  test.each([
    ['tiny', [1e-200, 2e-200, 3e-200]],
    ['huge', [1e300, 2e300, 3e300]],
    ['offset', [1.8e15, 1.8e15 + 2, 1.8e15 + 4]],
  ])('a %s column is scaled like any other', (_, values) => {
    expectNear(new StandardScaler().fitTransform(column(values)), [-Z, 0, Z], 1e-14);
    expectNear(new MinMaxScaler().fitTransform(column(values)), [0, 0.5, 1], 1e-14);
  });

  test('a mean that falls between two numbers is still subtracted exactly', () => {
    const scaler = loadModel(JSON.stringify(new StandardScaler().fit(column([1e15, 1e15, 1e15 + 1]))));
    expectNear(scaler.transform(column([1e15, 1e15 + 1])), [-Math.SQRT1_2, Math.SQRT2], 1e-14);
  });

  test.each([StandardScaler, MinMaxScaler])('%o does not stretch a constant, or rounding noise', (Scaler) => {
    const X = range(1000, (i) => [0.1, i % 2 ? 0.3 : 0.1 + 0.2]);
    const scaler = new Scaler().fit(X);
    expect([...scaler.scale]).toEqual([1, 1]);
    expect(new Set(scaler.transform(X).column(0))).toEqual(new Set([0]));
  });

  test('a missing value is left out of the fit and stays missing, and so does a whole column', () => {
    const X = [
      [null, NaN],
      [1, NaN],
      [NaN, null],
      [3, NaN],
    ];
    expect(flat(new StandardScaler().fitTransform(X))).toEqual([NaN, NaN, -1, NaN, NaN, NaN, 1, NaN]);
    expect(flat(new MinMaxScaler().fit(X).transform([[2, 5]]))).toEqual([0.5, 5]);
  });

  test('over many batches, the statistics are the weighted ones of the values present', async () => {
    const property = fc.property(fc.nat(), fc.constantFrom([9000, 5], [70, 600]), (seed, [rows, cols]) => {
      const X = randomRows(rows, cols, seed).map((row, i) =>
        row.map((value, j) => (value > 1.5 || (j === 1 && i < rows / 2) ? NaN : value + (5 * i) / rows)),
      );
      const sampleWeight = range(rows, (i) => (i + seed) % 3);
      const standard = new StandardScaler().fit(X, null, { sampleWeight });
      const minMax = new MinMaxScaler().fit(X, null, { sampleWeight });
      for (const j of [0, 1, cols - 1]) {
        const values = X.flatMap((row, i) => range(sampleWeight[i], () => row[j])).filter(Number.isFinite);
        const mean = values.reduce((sum, value) => sum + value) / values.length;
        const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
        expectNear([standard.mean[j], standard.var[j]], [mean, variance], 1e-12);
        expect([minMax.dataMin[j], minMax.dataMax[j]]).toEqual([Math.min(...values), Math.max(...values)]);
      }
    });
    await fc.assert(property, { numRuns: 6 });
  });

  test('a row without weight has no say, however wild', () => {
    const scaler = new StandardScaler().fit(column([1e308, 1, 3]), null, {
      sampleWeight: [0, 1e-300, 1e-300],
    });
    expectNear([scaler.mean, scaler.scale], [2, 1], 1e-15);
  });
});

test.each([
  [new StandardScaler({ withMean: false }), [0.5, 2.5, 4.5]],
  [new StandardScaler({ withStd: false }), [-2, 2, 6]],
  [new MinMaxScaler({ featureRange: [-1, 2] }), [-1, 2, 5]],
])('options change the map, and inverseTransform undoes it (%#)', (scaler, expected) => {
  const scaled = scaler.fit(column([1, 5])).transform(column([1, 5, 9]));
  expect(flat(scaled)).toEqual(expected);
  expect(flat(scaler.inverseTransform(scaled))).toEqual([1, 5, 9]);
});

test('clip holds new values within the range, and scale and min describe the map', () => {
  const scaler = new MinMaxScaler({ clip: true }).fit(column([1, 5]));
  expect(flat(scaler.transform(column([-9, 2, NaN, 9])))).toEqual([0, 0.25, NaN, 1]);
  expect(flat([scaler.scale, scaler.min, scaler.dataRange])).toEqual([0.25, -0.25, 4]);
});

test('what cannot be scaled is refused', () => {
  expectRefusal(
    () =>
      new StandardScaler().fit([
        [0, -1e308],
        [0, 1e308],
      ]),
    NumericalError,
    /column 1/,
  );
  const scaler = new MinMaxScaler().fit(column([0, 1e-300]));
  expectRefusal(() => scaler.transform(column([0, 1e300])), NumericalError, /row 1, column 0/);
  expectRefusal(() => new MinMaxScaler({ featureRange: [1, 1] }), InputError, /lower first/);
  expectRefusal(() => scaler.fit([[1]], { sampleWeight: [1] }), InputError, /fit\(X, null, options\)/);
});

test('columns keep their names', () => {
  const scaler = new StandardScaler().fit([[1, 2]]);
  expect(scaler.featureNamesOut()).toEqual(['x0', 'x1']);
  expect(scaler.featureNamesOut(['a', 'b'])).toEqual(['a', 'b']);
  expectRefusal(() => scaler.featureNamesOut(['a']), InputError, /2 strings/);
});
