import { expect, test } from 'vitest';
import { CsrMatrix, InputError, Matrix, pairwiseDistances } from '../../src/index.js';
import { expectRefusal, onBothBackends, randomRows } from '../support/index.js';
import { distance } from './naive.js';
import { awkwardRows, KIND_NAMES, METRICS } from './tables.js';

onBothBackends('pairwiseDistances', () => {
  test.each(KIND_NAMES)('every distance equals the textbook one on %s', (kind) => {
    const [X, Y] = [awkwardRows(kind, 9, 5, 1), awkwardRows(kind, 13, 5, 2)];
    for (const options of METRICS) {
      const found = pairwiseDistances(X, Y, options);
      for (const [i, a] of X.entries())
        for (const [j, b] of Y.entries()) {
          const wanted = distance(a, b, options);
          // A direction is known to the last place, which bounds how well a small angle is.
          const slack = options.metric ? 1e-15 * Math.sqrt(wanted) + 1e-30 : 0;
          expect(Math.abs(found.get(i, j) - wanted)).toBeLessThanOrEqual(1e-13 * wanted + slack);
        }
    }
  });

  test('the metrics have their usual names, and Y may be left out', () => {
    const X = [
      [0, 0],
      [3, 4],
    ];
    const between = (metric) => pairwiseDistances(X, { metric }).toArray();
    expect(pairwiseDistances(X).toArray()).toEqual([
      [0, 5],
      [5, 0],
    ]);
    expect(['euclidean', 'manhattan', 'chebyshev'].map((metric) => between(metric)[0][1])).toEqual([5, 7, 4]);
    expect(between('cosine')).toEqual([
      [0, 1],
      [1, 0],
    ]);
    expect(pairwiseDistances(X, null, { p: 1 }).get(0, 1)).toBe(7);
    expect(pairwiseDistances(X, Matrix.from([[3, 0]])).toArray()).toEqual([[3], [4]]);
  });

  test('the least and the greatest numbers keep their distances', () => {
    for (const p of [2, 3, 2.5])
      expect(pairwiseDistances([[0]], [[5e-324], [1.7e308]], { p }).toArray()).toEqual([[5e-324, 1.7e308]]);
  });

  test('multiples of a row are at cosine distance 0, and opposites at 2', () => {
    const distances = pairwiseDistances(
      [[1, 2, 7]],
      [
        [3, 6, 21],
        [-1, -2, -7],
      ],
      { metric: 'cosine' },
    );
    expect(distances.get(0, 0)).toBe(0);
    expect(distances.get(0, 1)).toBeCloseTo(2, 14);
  });

  test('sparse tables give the bits of their dense forms', () => {
    const X = randomRows(90, 6).map((row) => row.map((value) => (value > 0 ? value : 0)));
    const cosine = (a, b) => pairwiseDistances(a, b, { metric: 'cosine' });
    const sparse = CsrMatrix.from(X);
    for (const [a, b] of [
      [sparse, X],
      [X, sparse],
      [sparse, sparse],
    ])
      expect(cosine(a, b)).toEqual(cosine(X, X));
  });

  test('rows beyond the first batch land in their places', () => {
    const [X, Y] = [randomRows(700, 1, 1), randomRows(801, 1, 2)];
    const { data } = pairwiseDistances(X, Y, { p: 1 });
    expect(data.findIndex((value, k) => value !== Math.abs(X[Math.floor(k / 801)][0] - Y[k % 801][0]))).toBe(
      -1,
    );
  });

  test('a wide table, measured on one side of the diagonal, has the distances to a copy of itself', () => {
    const X = randomRows(150, 700, 3);
    for (const metric of ['euclidean', 'manhattan', 'cosine'])
      expect(pairwiseDistances(X, { metric })).toEqual(pairwiseDistances(X, Matrix.from(X), { metric }));
  });

  test('bad input is refused by name', () => {
    expectRefusal(() => pairwiseDistances([[1]], [[1, 2]]), InputError, /1 column, but Y has 2/);
    expectRefusal(() => pairwiseDistances([[1]], [[1], [NaN]]), InputError, /Y at row 1/);
    expectRefusal(() => pairwiseDistances([[1]], { p: 0.5 }), InputError, /p must be a number from 1/);
    expectRefusal(() => pairwiseDistances(CsrMatrix.from([[1]])), InputError, /CsrMatrix.*cosine/);
  });
});
