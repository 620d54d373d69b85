import { expect, test } from 'vitest';
import { loadIris, makeBlobs, makeCircles, makeClassification, makeMoons } from '../../src/datasets/index.js';
import { CapacityError, InputError, LogisticRegression, StandardScaler } from '../../src/index.js';
import { svd } from '../../src/linalg/index.js';
import { expectNear, expectRefusal, range } from '../support/index.js';

const countsOf = (y) => [...new Set(y)].sort().map((name) => y.filter((label) => label === name).length);
const rowsOf = ({ X, y }, label) => X.filter((_, i) => y[i] === label);

test('iris has the published means, and 50 flowers of each species', () => {
  const { X, y } = loadIris();
  expectNear(new StandardScaler().fit(X).mean, [5.8433, 3.0573, 3.758, 1.1993], 1e-5);
  expect([y[0], y[50], y[100], ...countsOf(y)]).toEqual(['setosa', 'versicolor', 'virginica', 50, 50, 50]);
});

test.each([makeBlobs, makeMoons, makeCircles, makeClassification])(
  '%o follows its seed, and refuses a size beyond memory',
  (make) => {
    expect(make()).toEqual(make({ randomState: 0 }));
    expect(make().X).not.toEqual(make({ randomState: 1 }).X);
    expect(make().X).toHaveLength(100);
    expectRefusal(() => make({ nSamples: 1e9 }), CapacityError, /nSamples/);
    expectRefusal(() => make({ n_samples: 5 }), InputError, /nSamples/);
  },
);

test('blobs have the centres, sizes and spreads asked for', () => {
  const centers = [
    [0, 5, 1],
    [-7, 2, 3],
  ];
  const blobs = makeBlobs({ nSamples: [2000, 3000], centers, clusterStd: [0.5, 2] });
  expect(countsOf(blobs.y)).toEqual([2000, 3000]);
  for (const [k, spread] of [0.5, 2].entries()) {
    const { mean, scale } = new StandardScaler().fit(rowsOf(blobs, k));
    expectNear(mean, centers[k], 0.02);
    expectNear(
      scale,
      range(3, () => spread),
      0.05,
    );
  }
  const drawn = makeBlobs({ centerBox: [3, 4], clusterStd: 0 });
  expect(countsOf(drawn.y)).toEqual([34, 33, 33]);
  expect(drawn.X).toEqual(drawn.y.map((k) => drawn.centers[k]));
  expect(drawn.centers.flat().map(Math.floor)).toEqual(range(6, () => 3));
  expectRefusal(() => makeBlobs({ clusterStd: [1, 2] }), InputError, /2 values for 3 centres/);
});

test('moons and circles lie on their curves, or as far off as the noise', () => {
  const moons = makeMoons({ nSamples: 5, shuffle: false });
  expectNear(moons.X, [1, 0, -1, 0, 0, 0.5, 1, -0.5, 2, 0.5], 1e-15);
  expect(moons.y).toEqual([0, 0, 1, 1, 1]);
  expectNear(
    makeCircles({ nSamples: [4, 2], factor: 0.5, shuffle: false }).X,
    [1, 0, 0, 1, -1, 0, 0, -1, 0.5, 0, -0.5, 0],
    1e-15,
  );
  const radii = rowsOf(makeCircles({ nSamples: 4000, noise: 0.05 }), 1).map((point) => [
    Math.hypot(...point),
  ]);
  const { mean, scale } = new StandardScaler().fit(radii);
  expectNear(mean, 0.8, 0.01);
  expectNear(scale, 0.05, 0.05);
});

test('redundant and repeated columns add no rank, and only the informative ones tell the classes apart', () => {
  const options = {
    nSamples: 600,
    nFeatures: 10,
    nInformative: 3,
    nRedundant: 2,
    nRepeated: 1,
    nClasses: 3,
    nClustersPerClass: 1,
  };
  const { X, y } = makeClassification({ ...options, classSep: 3, flipY: 0, shuffle: false });
  expect(svd(X).s.filter((value) => value > 1e-8)).toHaveLength(7);
  const accuracy = (rows) => new LogisticRegression().fit(rows, y).score(rows, y);
  expect(accuracy(X.map((row) => row.slice(0, 3)))).toBeGreaterThan(0.97);
  expect(accuracy(X.map((row) => row.slice(6)))).toBeLessThan(0.45);
});

test('weights set the class sizes, and flipY redraws that share of labels', () => {
  const make = (flipY) => makeClassification({ nSamples: 4000, nFeatures: 4, weights: [0.9], flipY });
  const [clean, noisy] = [make(0).y, make(0.2).y];
  expect(countsOf(clean)).toEqual([3600, 400]);
  expectNear(noisy.filter((label, i) => label !== clean[i]).length, 400, 0.15);
  expectRefusal(() => makeClassification({ nClasses: 3 }), InputError, /nInformative of 3/);
  expectRefusal(() => makeClassification({ nFeatures: 3 }), InputError, /is 4/);
  expectRefusal(() => makeClassification({ weights: [0, 0] }), InputError, /weights/);
});
