import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  adjustedRandScore,
  configure,
  CsrMatrix,
  InputError,
  KMeans,
  loadModel,
  LogisticRegression,
  Matrix,
  Pipeline,
  StandardScaler,
} from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, randomRows, range, warnings } from '../support/index.js';
import { blobs, column, lloyd, nearest, squaredDistance, total } from './plain.js';

const forms = [(X) => X, (X) => CsrMatrix.from(X)];
const from = (init, options) => new KMeans({ nClusters: init.length, init, ...options });

function expectLloyd(model, expected, tolerance = 1e-11) {
  expect([...model.labels]).toEqual(expected.labels);
  expectNear(model.clusterCenters, expected.centers, tolerance);
  expectNear(model.inertia, expected.inertia, tolerance);
}

onBothBackends('KMeans', () => {
  test('it equals plain Lloyd, dense or sparse, after any number of steps', async () => {
    const problems = fc.record({
      seed: fc.nat(1e6),
      // The larger tables are screened.
      rows: fc.oneof(fc.integer({ min: 30, max: 120 }), fc.integer({ min: 512, max: 700 })),
      cols: fc.integer({ min: 1, max: 11 }),
      count: fc.integer({ min: 1, max: 11 }),
      maxIter: fc.constantFrom(1, 3, 300),
      isWeighted: fc.boolean(),
      shape: fc.constantFrom(
        (value) => value,
        (value) => value ** 5,
        (value, j) => (j === 0 || value > 0.5 ? value : 0),
        (value, j) => value * 10 ** (j % 4),
        (value) => 1 / value,
      ),
    });
    const property = fc.property(problems, ({ seed, rows, cols, count, maxIter, isWeighted, shape }) => {
      const X = randomRows(rows, cols, seed).map((row) => row.map(shape));
      const sampleWeight = isWeighted ? range(rows, (i) => ((i + 1) % 13) / 3) : undefined;
      const expected = lloyd(X, X.slice(0, count), sampleWeight, maxIter);
      fc.pre(expected !== null);
      for (const form of forms)
        expectLloyd(from(X.slice(0, count), { maxIter }).fit(form(X), null, { sampleWeight }), expected);
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test.each([
    ['overlapping blobs', (value) => value],
    ['heavy tails', (value) => value ** 3],
    ['a wild outlier', (value, i) => (i === 3 ? 1e9 * value : value)],
    ['an offset column', (value, i, j) => (j === 0 ? Math.round(4 * value) + 1e5 : value)],
  ])('it equals plain Lloyd on thousands of rows: %s', (_, shape) => {
    const X = blobs(3001, 13, 20, 1).X.map((row, i) => row.map((value, j) => shape(value, i, j)));
    const model = from(X.slice(0, 9), { maxIter: 6 }).fit(X);
    expectLloyd(model, lloyd(X, X.slice(0, 9), undefined, 6), 1e-10);
    expect(model.predict(X)).toEqual(model.labels);
  });

  test('rows and centres far beyond the rest still find their nearest', async () => {
    const property = fc.property(fc.nat(1e6), fc.integer({ min: 1, max: 40 }), (seed, cols) => {
      const spread = (rows, every) =>
        rows.map((row, i) => row.map((value) => value * (i % every === 1 ? 1.3 ** (i % 37) : 1)));
      const centers = spread(randomRows(19, cols, seed), 2);
      const X = spread(randomRows(600, cols, seed + 1), 40);
      expect([...from(centers).fit(centers).predict(X)]).toEqual(X.map((row) => nearest(row, centers)));
    });
    await fc.assert(property, { numRuns: 30 });
  });

  test('a row as near to two centres goes to the first', () => {
    const X = range(4000, (i) => range(8, (j) => (i >> j) & 1));
    const corners = X.slice(0, 256).filter((_, i) => i % 23 === 0);
    const model = from(corners).fit(corners);
    for (const form of forms)
      expect([...model.predict(form(X))]).toEqual(X.map((row) => nearest(row, corners)));
  });

  test('iterations are counted as scikit-learn counts them', () => {
    const X = column([0, 1, 2, 6, 7, 20]);
    const ending = (init, options) => {
      const { nIter, converged } = from(column(init), options).fit(X);
      return [nIter, converged];
    };
    expect(ending([3.2, 20])).toEqual([1, true]);
    expect(ending([0, 20])).toEqual([2, true]);
    expect(ending([0, 1], { maxIter: 1 })).toEqual([1, false]);
    expect(warnings).toEqual([]);
  });

  test('tol is relative to the variance, and missing it warns', () => {
    const { X } = blobs(500, 2, 30, 1);
    const fit = (options, factor = 1) =>
      new KMeans(options).fit(X.map((row) => row.map((value) => factor * value)));
    expect(fit({ tol: 0.01 }).nIter).toBeLessThan(fit({}).nIter);
    expect(fit({ tol: 0.01 }, 1024).nIter).toBe(fit({ tol: 0.01 }).nIter);
    fit({ tol: 1e-9, maxIter: 2 });
    expect(warnings.map(({ code }) => code)).toEqual(['not-converged']);
  });

  test('an empty cluster takes the farthest row, and its equals', () => {
    const init = column([0, 10, 1000, 2000]);
    const X = column([0, 2, 10, 13, 500]);
    for (const form of forms) {
      const weighted = from(init).fit(form(X), null, { sampleWeight: [1, 1, 1, 2, 0] });
      expect([...weighted.clusterCenters.data]).toEqual([0, 10, 13, 2]);
      expect([...from(init).fit(form(X.with(4, [13]))).clusterCenters.data]).toEqual([0, 10, 13, 2]);
    }
  });

  test.each(['k-means++', 'random'])(
    'with fewer distinct rows than clusters, %s warns once and ends',
    (init) => {
      const X = range(300, (i) => [0.1 * (i % 3), 0.7]);
      const model = new KMeans({ nClusters: 5, init });
      for (const form of forms) expect(model.fit(form(X))).toMatchObject({ inertia: 0, converged: true });
      expect(model.predict(X)).toEqual(model.labels);
      expect(warnings.map(({ message }) => message.match(/3 of 5/)?.[0])).toEqual(['3 of 5', '3 of 5']);
    },
  );

  test('timestamps lose no precision, even beside zeros', () => {
    const X = column([0, 0, ...[0, 100, 1000, 1100].map((time) => 1.7e12 + time)]);
    for (const form of forms) {
      const model = new KMeans({ nClusters: 3, nInit: 5 }).fit(form(X));
      expect(model.inertia).toBe(10_000);
      expect(Math.min(...model.transform(form(X)).row(2))).toBe(50);
    }
  });

  test('an outlier that passes through a cluster leaves no trace', () => {
    const model = from(column([0, 2.1e20])).fit(column([1e20, 0.1, 0.2, 0.6, 1.1e20]));
    expectNear(model.clusterCenters.get(0, 0), 0.3, 1e-15);
  });

  test.each([2 ** -900, 2 ** 900])('values and weights of any size give the same clusters (%d)', (factor) => {
    const { X } = blobs(60, 3, 4, 0.5);
    const plain = new KMeans({ nClusters: 4 }).fit(X);
    const scaled = X.map((row) => row.map((value) => factor * value));
    for (const form of forms) {
      const model = loadModel(new KMeans({ nClusters: 4 }).fit(form(scaled)).toBytes());
      expect(model.predict(form(scaled))).toEqual(plain.labels);
      const distances = model.transform(form(scaled)).data.map((value) => value / factor);
      expectNear(distances, plain.transform(X), 1e-12);
    }
    const weighted = plain.clone().fit(X, null, { sampleWeight: X.map(() => factor) });
    expectNear(weighted.inertia / factor, plain.inertia, 1e-12);
  });

  test('k-means++ finds separate blobs, and more starts never do worse', () => {
    const { X, y } = blobs(400, 6, 10, 0.02);
    expect(adjustedRandScore(y, new KMeans({ nClusters: 10 }).fitPredict(X))).toBe(1);
    const inertias = [1, 3, 20].map(
      (nInit) => new KMeans({ nClusters: 10, init: 'random', nInit }).fit(X).inertia,
    );
    expect(inertias).toEqual(inertias.toSorted((a, b) => b - a));
    expect(inertias[2]).toBeLessThan(inertias[0]);
  });

  test.each([1, 5])(
    'k-means++ draws the same rows of a dense table as of a sparse one (power %d)',
    (power) => {
      const X = blobs(1500, 5, 20, 0.5).X.map((row) => row.map((value) => value ** power));
      const sampleWeight = range(1500, (i) => i % 4);
      const [dense, sparse] = forms.map((form) =>
        new KMeans({ nClusters: 30, maxIter: 1 }).fit(form(X), null, { sampleWeight }),
      );
      expect(dense.labels).toEqual(sparse.labels);
    },
  );

  test.each(['k-means++', 'random'])('%s never starts from a row without weight', (init) => {
    const sampleWeight = [0, 1, 0, 1, 0];
    const model = new KMeans({ nClusters: 3, init }).fit(column([-50, 1, 70, 2, 90]), null, { sampleWeight });
    expect(new Set(model.clusterCenters.data)).toEqual(new Set([1, 2]));
  });

  test('transform gives distances, and score minus their least squares', () => {
    const model = new KMeans({ nClusters: 9 }).fit(randomRows(50, 3));
    const X = randomRows(7, 3, 1);
    const squares = X.map((row) =>
      model.clusterCenters.toArray().map((center) => squaredDistance(row, center)),
    );
    expectNear(model.transform(X), squares.flat().map(Math.sqrt), 1e-14);
    const expected = -total(squares.map((row, i) => i * Math.min(...row)));
    expectNear(model.score(X, null, { sampleWeight: range(7) }), expected, 1e-13);
    expect(model.featureNamesOut()[8]).toBe('kmeans8');
    expectRefusal(() => model.score(X, { sampleWeight: range(7) }), InputError, /score\(X, null, options\)/);
  });

  test('a sparse table too large to hold in full is clustered', () => {
    const [rows, cols] = [20_000, 100_000];
    const indices = range(rows, (i) => [i % 2, 2 + 4 * i]).flat();
    const data = indices.map((j) => (j < 2 ? 10 : 1));
    const X = new CsrMatrix({ rows, cols, data, indices, indptr: range(rows + 1, (i) => 2 * i) });
    const model = new KMeans({ nClusters: 2 }).fit(X);
    expectNear(model.inertia, rows - 2, 1e-12);
  });

  test('it serves as the last step of a pipeline, or as one in the middle', () => {
    const { X, y } = blobs(90, 2, 3, 0.05);
    const last = new Pipeline([new StandardScaler(), new KMeans({ nClusters: 3 })]).fit(X);
    expect(adjustedRandScore(y, last.predict(X))).toBe(1);
    expectNear(last.score(X), -last.steps[1].inertia, 1e-12);
    expect(new Pipeline([new KMeans({ nClusters: 5 }), new LogisticRegression()]).fit(X, y).score(X, y)).toBe(
      1,
    );
  });
});

test('progress reports an inertia that never rises', () => {
  const costs = [];
  const model = new KMeans().fit(randomRows(300, 2), null, { onProgress: ({ cost }) => costs.push(cost) });
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  expect(costs.at(-1)).toBe(model.inertia);
});

test('any number of threads gives the same bits', () => {
  const X = Matrix.from(blobs(40_000, 16, 30, 1).X);
  const [alone, shared] = [1, 3].map((threads) => {
    configure({ threads });
    return JSON.stringify(new KMeans({ nClusters: 12, maxIter: 40 }).fit(X));
  });
  expect(shared).toBe(alone);
});

test('centres given as a Matrix are copied', () => {
  const init = Matrix.from([[0], [5]]);
  const model = new KMeans({ nClusters: 2, init });
  init.data.fill(NaN);
  expect(model.options.init).toEqual([[0], [5]]);
});

test('centres of the wrong shape, and more clusters than rows, are refused', () => {
  expectRefusal(() => new KMeans({ init: [[1], [2]] }), InputError, /init has 2 rows.*nClusters is 8/);
  expectRefusal(() => from([[1], [NaN]]), InputError, /init at row 1/);
  expectRefusal(() => new KMeans({ init: 'kmeans' }), InputError, /k-means\+\+/);
  expectRefusal(() => from([[1, 2]]).fit([[1]]), InputError, /init has 2 columns.*X has 1/);
  expectRefusal(() => new KMeans().fit([[1], [2]]), InputError, /nClusters is 8.*2 rows/);
});
