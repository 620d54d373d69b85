import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjustedRandScore, CsrMatrix, DBSCAN, InputError } from '../../src/index.js';
import { expectRefusal, onBothBackends, randomRows, range } from '../support/index.js';
import { column, squaredDistance, total } from './plain.js';

const DISTANCES = {
  euclidean: (a, b) => Math.sqrt(squaredDistance(a, b)),
  manhattan: (a, b) => total(a.map((value, j) => Math.abs(value - b[j]))),
};

/** Grows one cluster at a time, as the paper does. */
function grow(X, { eps, minSamples, metric }, weights) {
  const neighbors = X.map((a) => range(X.length).filter((j) => DISTANCES[metric](a, X[j]) <= eps));
  const cores = range(X.length).filter(
    (i) => total(neighbors[i].map((j) => weights?.[j] ?? 1)) >= minSamples,
  );
  const labels = X.map(() => -1);
  const join = (i, label) => {
    if (labels[i] >= 0) return;
    labels[i] = label;
    if (cores.includes(i)) for (const j of neighbors[i]) join(j, label);
  };
  for (const i of cores) join(i, Math.max(...labels) + 1);
  return { labels, cores };
}

onBothBackends('DBSCAN', () => {
  test('it equals growing each cluster in turn, ties and borders included', async () => {
    const rows = fc.array(fc.tuple(fc.nat(20), fc.nat(20), fc.nat(3)), {
      minLength: 1,
      maxLength: 200,
      size: 'max',
    });
    const options = fc.record({
      eps: fc.constantFrom(1, 1.5, 2, 3),
      minSamples: fc.integer({ min: 1, max: 8 }),
      metric: fc.constantFrom(...Object.keys(DISTANCES)),
      algorithm: fc.constantFrom('auto', 'brute', 'kdTree'),
    });
    const property = fc.property(rows, options, fc.boolean(), (triples, settings, isWeighted) => {
      const X = triples.map(([x, y]) => [1.7e12 + x, y]);
      const sampleWeight = isWeighted ? triples.map(([, , weight], i) => (i === 0 ? 0.5 : weight)) : null;
      const model = new DBSCAN(settings).fit(X, null, { sampleWeight });
      expect({ labels: [...model.labels], cores: [...model.coreSampleIndices] }).toEqual(
        grow(X, settings, sampleWeight),
      );
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test.each([3, 7, 12])('duplicates share the fate of their first row, at minSamples %i', (minSamples) => {
    const X = randomRows(900, 2, 5).map((row) => row.map((value) => Math.round(12 * value)));
    const settings = { eps: 1, minSamples, metric: 'euclidean' };
    const model = new DBSCAN(settings).fit(X);
    expect({ labels: [...model.labels], cores: [...model.coreSampleIndices] }).toEqual(grow(X, settings));
  });

  test('20,000 rows of forty values make forty clusters', () => {
    const y = range(20_000, (i) => i % 40);
    expect([...new DBSCAN().fitPredict(column(y))]).toEqual(y);
  });

  test('a row between two clusters joins the first, and does not link them', () => {
    const X = column([4, 7, 7, 7, 6, 2, 1, 1, 1, 20]);
    expect([...new DBSCAN({ eps: 2, minSamples: 4 }).fitPredict(X)]).toEqual([0, 0, 0, 0, 0, 1, 1, 1, 1, -1]);
  });

  test('it tells two rings apart', () => {
    const y = range(3000, (i) => i % 2);
    const X = y.map((ring, i) => [Math.cos(i), Math.sin(i)].map((value) => (1 + ring) * value));
    expect(adjustedRandScore(y, new DBSCAN({ eps: 0.2 }).fitPredict(X))).toBe(1);
  });

  test('sparse rows are clustered by the cosine, and a row of zeros is its own neighbour', () => {
    const X = [
      [1, 0, 0],
      [0, 2, 2],
      [5, 0.1, 0],
      [0, 0, 0],
      [0, 7, 6],
    ];
    for (const table of [X, CsrMatrix.from(X)]) {
      const labels = (minSamples) => [
        ...new DBSCAN({ metric: 'cosine', eps: 0.1, minSamples }).fitPredict(table),
      ];
      expect(labels(1)).toEqual([0, 1, 0, 2, 1]);
      expect(labels(2)).toEqual([0, 1, 0, -1, 1]);
    }
  });
});

test('a radius of 0, and weights in the place of y, are refused', () => {
  expectRefusal(() => new DBSCAN({ eps: 0 }), InputError, /eps/);
  expectRefusal(() => new DBSCAN().fit([[1]], { sampleWeight: [1] }), InputError, /fit\(X, null/);
});
