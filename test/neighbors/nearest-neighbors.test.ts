import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  CapacityError,
  CsrMatrix,
  InputError,
  NearestNeighbors,
  pairwiseDistances,
} from '../../src/index.js';
import { distance, ranked } from '../distance/naive.js';
import { awkwardRows, KIND_NAMES, METRICS } from '../distance/tables.js';
import { expectRefusal, onBothBackends, randomRows, range } from '../support/index.js';

const pairsOf = (distances, indices) => Array.from(distances, (value, k) => [value, indices[k]]);

/** The plain loop has the same bits for these; the other metrics are checked against it in pairwise.test.ts. */
function bruteForce(queries, X, options, kind) {
  const isPlain =
    options.p === 1 ||
    options.p === Infinity ||
    (options.p === 2 && !['tiny', 'huge', 'sentinels'].includes(kind));
  const table = isPlain
    ? queries.map((a) => X.map((b) => distance(a, b, options)))
    : pairwiseDistances(queries, X, options).toArray();
  return table.map(ranked);
}

function expectBruteForce(model, queries, wanted, nNeighbors) {
  const { distances, indices } = model.kneighbors(queries, { nNeighbors });
  expect(pairsOf(distances.data, indices.data)).toEqual(wanted.flatMap((all) => all.slice(0, nNeighbors)));
  // The radius is itself a distance, so that points lie on the edge.
  const radius = wanted[0][nNeighbors - 1][0];
  const lists = model.radiusNeighbors(queries, { radius });
  expect(lists.distances.map((list, i) => pairsOf(list, lists.indices[i])).join(' ')).toBe(
    wanted.map((all) => all.filter(([value]) => value <= radius)).join(' '),
  );
}

onBothBackends('NearestNeighbors', () => {
  test.each(KIND_NAMES)('neighbours equal brute force on %s', async (kind) => {
    const problems = fc.record({
      rows: fc.oneof(fc.integer({ min: 1, max: 140 }), fc.integer({ min: 129, max: 600 })),
      cols: fc.constantFrom(1, 2, 3, 8, 17, 70),
      count: fc.integer({ min: 1, max: 20 }),
      options: fc.constantFrom(...METRICS),
      seed: fc.nat(1000),
    });
    const property = fc.property(problems, ({ rows, cols, count, options, seed }) => {
      const X = awkwardRows(kind, rows, cols, seed);
      const queries = [
        ...awkwardRows(kind, 8, cols, seed + 1),
        X[0],
        X.at(-1),
        X[0].map((value) => -9 * value),
      ];
      const wanted = bruteForce(queries, X, options, kind);
      for (const algorithm of ['auto', 'brute', 'kdTree'])
        expectBruteForce(
          new NearestNeighbors({ ...options, algorithm }).fit(X),
          queries,
          wanted,
          Math.min(rows, count),
        );
    });
    await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 12), seed: KIND_NAMES.indexOf(kind) });
  });

  test.each(['mostly zeros', 'ties', 'heavy tails'])(
    'sparse cosine neighbours equal brute force on %s',
    (kind) => {
      const [X, queries] = [awkwardRows(kind, 200, 6, 1), awkwardRows(kind, 20, 6, 2)];
      const wanted = bruteForce(queries, X, { metric: 'cosine' });
      for (const points of [X, CsrMatrix.from(X)])
        for (const form of [queries, CsrMatrix.from(queries)])
          expectBruteForce(new NearestNeighbors({ metric: 'cosine' }).fit(points), form, wanted, 7);
    },
  );

  test('a table of a million sparse columns is never made dense', () => {
    const rows = 3000;
    const X = new CsrMatrix({
      rows,
      cols: 2 ** 20,
      data: range(rows, () => 1),
      indices: range(rows, (i) => 300 * (i >> 1)),
      indptr: range(rows + 1),
    });
    const { indices } = new NearestNeighbors({ metric: 'cosine', nNeighbors: 1 }).fit(X).kneighbors();
    expect([...indices.data]).toEqual(range(rows, (i) => i ^ 1));
  });

  test('with no X, a row is not its own neighbour, even among duplicates', () => {
    const model = new NearestNeighbors({ nNeighbors: 1 }).fit([[0], [0], [0], [1], [5]]);
    expect([...model.kneighbors().indices.data]).toEqual([1, 0, 0, 0, 3]);
    expect(model.radiusNeighbors().indices.map((list) => [...list])).toEqual([
      [1, 2, 3],
      [0, 2, 3],
      [0, 1, 3],
      [0, 1, 2],
      [],
    ]);
    expect([...model.radiusNeighbors().distances[1]]).toEqual([0, 0, 1]);
  });

  test('a radius search makes room when later queries have more neighbours', () => {
    const X = range(1000, (i) => [i < 600 ? 10 * i : -50]);
    const { indices } = new NearestNeighbors().fit(X).radiusNeighbors(X);
    expect(indices.map((list) => list.length)).toEqual(range(1000, (i) => (i < 600 ? 1 : 400)));
  });

  test.each([2, 20])('many queries in %d columns each find themselves', (cols) => {
    const X = randomRows(300, cols);
    const { indices } = new NearestNeighbors({ nNeighbors: 1 })
      .fit(X)
      .kneighbors(range(8500, (i) => X[i % 300]));
    expect([...indices.data]).toEqual(range(8500, (i) => i % 300));
  });

  test('more neighbours than rows, and a bad radius or metric, are refused', () => {
    const model = new NearestNeighbors().fit([[0], [1], [2]]);
    expectRefusal(() => model.kneighbors([[0]]), InputError, /nNeighbors is 5.*3 training rows/);
    expectRefusal(() => model.kneighbors(null, { nNeighbors: 3 }), InputError, /2 other training rows/);
    expectRefusal(() => model.radiusNeighbors([[0]], { radius: -1 }), InputError, /radius/);
    expectRefusal(() => model.radiusNeighbors(CsrMatrix.from([[1]])), InputError, /cosine/);
    expectRefusal(() => new NearestNeighbors({ p: 0.5 }), InputError, /p must be a number from 1/);
  });
});

test('a radius that takes in too many pairs is refused', () => {
  const model = new NearestNeighbors().fit(range(7200, () => [0]));
  expectRefusal(() => model.radiusNeighbors(null, { radius: 1 }), CapacityError, /Lower radius/);
});
