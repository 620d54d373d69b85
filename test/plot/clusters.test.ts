import { expect, test } from 'vitest';
import { DBSCAN, InputError, KMeans, NotFittedError, Pipeline, StandardScaler } from '../../src/index.js';
import { plotClusters } from '../../src/plot/index.js';
import { expectRefusal } from '../support/index.js';
import { dataOf, expectPoints, select, texts } from './picture.js';

const X = [
  [0, 0],
  [0, 2],
  [10, 0],
  [10, 2],
];
const centresIn = (svg) => dataOf(svg, select(svg, 'centres')).sort(([a], [b]) => a - b);

test('k-means shows its centres, and the border midway between them', () => {
  const svg = plotClusters(new KMeans({ nClusters: 2, init: [X[0], X[2]] }).fit(X), X);
  expectPoints(
    centresIn(svg),
    [
      [0, 1],
      [10, 1],
    ],
    0.005,
  );
  expectPoints(
    dataOf(svg, select(svg, 'borders')).map(([x]) => [x]),
    [[5], [5]],
    0.01,
  );
  expect(
    select(svg, 'points').map((path) => dataOf(svg, [path]).map(([x]) => Math.abs(Math.round(x)))),
  ).toEqual([
    [0, 0],
    [10, 10],
  ]);
});

test('the centres of a pipeline are in the units of X', () => {
  const steps = [
    new StandardScaler(),
    new KMeans({
      nClusters: 2,
      init: [
        [-1, 0],
        [1, 0],
      ],
    }),
  ];
  expectPoints(
    centresIn(plotClusters(new Pipeline(steps).fit(X), X)),
    [
      [0, 1],
      [10, 1],
    ],
    0.005,
  );
});

test('DBSCAN shows its noise, and needs the rows that it was fitted on', () => {
  const rows = [...X, [5, 9]];
  const model = new DBSCAN({ eps: 2.5, minSamples: 2 }).fit(rows);
  const svg = plotClusters(model, rows);
  expect(texts(svg, 'legend')).toEqual(['noise', '0', '1']);
  expectPoints(
    dataOf(
      svg,
      select(svg, 'points').filter(({ fill }) => fill === 'none'),
    ),
    [[5, 9]],
    0.005,
  );
  expect(texts(plotClusters(new DBSCAN({ eps: 0.1 }).fit(rows), rows), 'legend')).toEqual(['noise']);
  expectRefusal(() => plotClusters(model, X), InputError, /5 rows.*Pass the same X/);
});

test('only a fitted model of two features is drawn', () => {
  expectRefusal(() => plotClusters(new KMeans(), X), NotFittedError);
  expectRefusal(
    () => plotClusters(new KMeans({ nClusters: 1 }).fit([[1]]), [[1]]),
    InputError,
    /fitted on 1/,
  );
});
