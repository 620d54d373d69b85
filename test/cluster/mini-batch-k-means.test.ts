import { expect, test } from 'vitest';
import {
  adjustedRandScore,
  CsrMatrix,
  InputError,
  KMeans,
  loadModel,
  MiniBatchKMeans,
} from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, range } from '../support/index.js';
import { blobs, column } from './plain.js';

onBothBackends('MiniBatchKMeans', () => {
  test.each(['k-means++', 'random'])('from %s it comes near the inertia of KMeans', (init) => {
    const { X } = blobs(4000, 5, 20, 0.8);
    const model = new MiniBatchKMeans({ init, batchSize: 256 }).fit(X);
    expect(model.inertia / new KMeans().fit(X).inertia).toBeLessThan(1.06);
    expect(model.converged).toBe(true);
    expect(model.predict(X)).toEqual(model.labels);
    expectNear(model.score(X), -model.inertia, 1e-12);
  });

  test('each centre is the weighted mean of the rows that it has won', () => {
    for (const form of [(X) => X, (X) => CsrMatrix.from(X)]) {
      const model = new MiniBatchKMeans({ nClusters: 2, init: [[0], [10]] });
      model.partialFit(form(column([1, 3, 12])));
      model.partialFit(form(column([5])), null, { sampleWeight: [4] });
      expectNear(model.clusterCenters, [(1 + 3 + 4 * 5) / 6, 12], 1e-15);
      expect([model.nSteps, ...model.labels]).toEqual([2, 0]);
      expectNear(model.inertia, 4, 1e-14);
    }
  });

  test('a stream may be saved and taken up again', () => {
    const { X, y } = blobs(600, 4, 5, 0.05);
    const steady = new MiniBatchKMeans({ nClusters: 5 });
    let resumed = steady.clone();
    for (const batch of range(6, (i) => X.slice(100 * i, 100 * i + 100))) {
      steady.partialFit(batch);
      resumed = loadModel(resumed.partialFit(batch).toBytes());
    }
    expect(resumed.toJSON()).toEqual(steady.toJSON());
    expect(adjustedRandScore(y, steady.predict(X))).toBe(1);
  });

  test('a centre that wins nothing starts again at a row with weight', () => {
    const far = (options) =>
      new MiniBatchKMeans({ nClusters: 2, init: [[0], [1000]], ...options })
        .partialFit(column([1, 2, 7, 8, 9]), null, { sampleWeight: [1, 1, 0, 0, 0] })
        .clusterCenters.get(1, 0);
    expect([1, 2]).toContain(far({}));
    expect(far({ reassignmentRatio: 0 })).toBe(1000);
  });

  test('fit draws rows by weight, on a scale that partialFit continues', () => {
    const X = column(range(2000, (i) => i % 2));
    const [small, large] = [1, 1000].map((unit) =>
      new MiniBatchKMeans({ nClusters: 1 })
        .fit(X, null, { sampleWeight: X.map(([x]) => unit * (1 + 2 * x)) })
        .partialFit([[100]], null, { sampleWeight: [unit] }),
    );
    expectNear(small.clusterCenters, 0.75, 0.03);
    expectNear(large.clusterCenters, small.clusterCenters, 1e-9);
  });

  test('without early stopping it makes maxIter passes, unless tol ends it', () => {
    const { X } = blobs(200, 2, 4, 0.3);
    const model = new MiniBatchKMeans({ nClusters: 4, batchSize: 50, maxIter: 7, maxNoImprovement: null });
    expect(model.fit(X)).toMatchObject({ nIter: 7, nSteps: 28, converged: false });
    expect(model.clone({ tol: 0.01 }).fit(X).nSteps).toBeLessThan(28);
  });
});

test('a bad batch is refused, and changes nothing', () => {
  const model = new MiniBatchKMeans({ nClusters: 2 });
  expectRefusal(() => model.partialFit([[1]]), InputError, /nClusters/);
  const saved = model.partialFit([[1], [2]]).toJSON();
  expectRefusal(() => model.partialFit([[1, 2]]), InputError, /2 columns/);
  expectRefusal(() => model.partialFit([[NaN]]), InputError, /row 0/);
  expectRefusal(() => model.partialFit([[1]], { sampleWeight: [2] }), InputError, /partialFit\(X, null/);
  expect(model.toJSON()).toEqual(saved);
});
