import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CsrMatrix, InputError, KNeighborsClassifier } from '../../src/index.js';
import { distance, ranked } from '../distance/naive.js';
import { awkwardRows } from '../distance/tables.js';
import { expectNear, expectRefusal, onBothBackends, range } from '../support/index.js';
import { FIGURES, QUERIES, X } from './figures.js';

onBothBackends('KNeighborsClassifier', () => {
  test.each(FIGURES)("probabilities are scikit-learn's with $options", ({ options, shares }) => {
    const model = new KNeighborsClassifier(options).fit(
      X,
      range(30, (i) => i % 3),
    );
    expectNear(model.predictProba(QUERIES), shares, 1e-11);
  });

  test('the vote equals a plain one, ties and all', async () => {
    const problems = [
      fc.integer({ min: 9, max: 300 }),
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom(1, 2, Infinity),
    ];
    const property = fc.property(...problems, (rows, nNeighbors, p) => {
      const [points, queries] = [awkwardRows('ties', rows, 3, rows), awkwardRows('ties', 9, 3, 0)];
      const labels = range(rows, (i) => 'cab'[i % 3]);
      const plain = queries.map((query) => {
        const voters = ranked(points.map((point) => distance(query, point, { p }))).slice(0, nNeighbors);
        const votes = [...'abc'].map((label) => voters.filter(([, row]) => labels[row] === label).length);
        return 'abc'[votes.indexOf(Math.max(...votes))];
      });
      expect(new KNeighborsClassifier({ nNeighbors, p }).fit(points, labels).predict(queries)).toEqual(plain);
    });
    await fc.assert(property, { numRuns: 20, seed: 1 });
  });

  test('weighted by distance, the rows that match a query share the whole vote', () => {
    const model = new KNeighborsClassifier({ nNeighbors: 4, weights: 'distance' });
    model.fit([[1], [1], [1.001], [1.001]], ['a', 'b', 'c', 'c']);
    expect(model.predictProba([[1]]).toArray()).toEqual([[0.5, 0.5, 0]]);
  });

  test('more neighbours than rows, and sparse rows without the cosine, are refused', () => {
    const fit = (rows, options) => () => new KNeighborsClassifier(options).fit(rows, [0, 1]);
    expectRefusal(fit([[0], [1]]), InputError, /nNeighbors is 5.*2 training rows/);
    expectRefusal(fit(CsrMatrix.from([[0], [1]]), { nNeighbors: 1 }), InputError, /cosine/);
  });
});
