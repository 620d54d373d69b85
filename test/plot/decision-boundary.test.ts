import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeBlobs, makeMoons } from '../../src/datasets/index.js';
import {
  DecisionTreeClassifier,
  GaussianNB,
  GridSearchCV,
  InputError,
  KMeans,
  LinearRegression,
  LogisticRegression,
  MultinomialNB,
  NotFittedError,
  Pipeline,
  StandardScaler,
  SVC,
  TableVectorizer,
} from '../../src/index.js';
import { colourOf } from '../../src/plot/draw/palette.js';
import { dataAt, plotDecisionBoundary } from '../../src/plot/index.js';
import { expectRefusal, range } from '../support/index.js';
import { dataOf, encloses, expectPoints, parse, pieces, rangeOf, select, texts } from './picture.js';

const corners = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];
const sides = ['left', 'left', 'right', 'right'];
const window = { xRange: [-2, 2], yRange: [-2, 2] };
const stump = () => new DecisionTreeClassifier().fit(corners, sides);
const ownModel = (decide) => ({ predict: (X) => X.toArray().map(decide) });

test('the border of a circle is right to half a pixel, on a grid of five', () => {
  const model = ownModel(([x, y]) => Math.hypot(x, y) < 1.5);
  const svg = plotDecisionBoundary(model, corners, [true, true, true, false], window);
  const radii = dataOf(svg, select(svg, 'borders')).map((point) => Math.hypot(...point));
  expect(radii.length).toBeGreaterThan(100);
  expect(Math.max(...radii.map((radius) => Math.abs(radius - 1.5)))).toBeLessThan(0.5 * (4 / 358));
});

test('a rectangle keeps its four corners, and takes few other points', () => {
  const model = ownModel(([x, y]) => Math.abs(x) < 1.01 && Math.abs(y) < 0.52);
  const svg = plotDecisionBoundary(model, corners, [true, false, true, false], window);
  const inner = select(svg, 'regions').filter(({ fill }) => fill === colourOf(1));
  const found = dataOf(svg, inner).map((point) => point.map(Math.abs));
  expect(found.filter(([x, y]) => Math.hypot(x - 1.01, y - 0.52) < 0.003)).toHaveLength(4);
  expect(found.length).toBeLessThanOrEqual(12);
});

test('regions tile the area without gap or overlap, however ragged they are', async () => {
  const property = fc.property(fc.nat(1000), fc.integer({ min: 4, max: 30 }), (seed, resolution) => {
    const model = ownModel(([x, y]) => Math.floor(Math.abs(Math.sin(seed + 99 * x * x + 77 * y)) * 3.99));
    const svg = plotDecisionBoundary(model, corners, [0, 1, 2, 3], { resolution });
    const regions = select(svg, 'regions').map(pieces);
    const spots = range(300, (i) => [90.013 + 26 * (i % 20), 70.007 + 23 * Math.floor(i / 20)]);
    const covers = spots.map((spot) => regions.filter((rings) => encloses(rings, spot)).length);
    expect(covers).toEqual(spots.map(() => 1));
  });
  await fc.assert(property, { seed: 2, numRuns: 15 });
});

test('each spot has the colour of the class predicted there, and no other', async () => {
  const property = fc.property(
    fc.nat(1000),
    fc.integer({ min: 2, max: 6 }),
    fc.boolean(),
    (randomState, centers, confidence) => {
      const { X, y } = makeBlobs({ nSamples: 90, centers, clusterStd: 2, randomState });
      const model = new GaussianNB().fit(X, y);
      const svg = plotDecisionBoundary(model, X, y, { confidence });
      const regions = select(svg, 'regions').map((path) => ({ fill: path.fill, rings: pieces(path) }));
      const spots = range(200, (i) => [100.03 + 25 * (i % 20), 90.03 + 31 * Math.floor(i / 20)]);
      const predicted = model.predict(spots.map((spot) => dataAt(svg, ...spot)));
      const right = spots.filter(
        (spot, i) =>
          String(regions.filter(({ rings }) => encloses(rings, spot)).map(({ fill }) => fill)) ===
          colourOf(predicted[i]),
      );
      // A spot may fall on a border.
      expect(right.length).toBeGreaterThanOrEqual(197);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

test('the tint deepens where the probability passes 0.6, 0.75 and 0.9', () => {
  const model = LogisticRegression.fromParameters({
    coef: [[2, 0]],
    intercept: [0],
    classes: ['left', 'right'],
  });
  const svg = plotDecisionBoundary(model, corners, sides, window);
  const bands = select(svg, 'regions').filter(({ fill }) => fill === colourOf(1));
  bands.sort((a, b) => a['fill-opacity'] - b['fill-opacity']);
  const starts = bands.map((band) => [Math.min(...dataOf(svg, [band]).map(([x]) => x))]);
  expectPoints(
    starts,
    [0.5, 0.6, 0.75, 0.9].map((p) => [Math.log(p / (1 - p)) / 2]),
    0.005,
  );
});

test('rows are drawn where they lie, and those held out are hollow', () => {
  const held = { X: [[3, -1]], y: ['new'] };
  const svg = plotDecisionBoundary(stump(), corners, sides, { test: held, classNames: ['L', 'N', 'R'] });
  expectPoints(dataOf(svg, select(svg, 'points')), corners, 0.002);
  expectPoints(dataOf(svg, select(svg, 'test')), held.X, 0.002);
  expect(select(svg, 'test')).toMatchObject([{ fill: 'none', stroke: colourOf(1) }]);
  expect(texts(svg, 'legend')).toEqual(['L', 'N', 'R', 'held out']);
});

test('fixed ranges are kept exactly, and rows outside them or with a gap are left out', () => {
  const svg = plotDecisionBoundary(stump(), [...corners, [null, 0]], [...sides, 'left'], {
    xRange: [0.5, 7],
  });
  expect(rangeOf(svg, 'x')).toEqual([0.5, 7]);
  expectPoints(dataOf(svg, select(svg, 'points')), corners.slice(2), 0.002);
});

test('the resolution sets how many points the model is asked about', () => {
  let asked = 0;
  plotDecisionBoundary(
    ownModel(() => (asked++, 'left')),
    corners,
    sides,
    { resolution: 10 },
  );
  const trialCorners = 2;
  expect(asked).toBe(11 * 7 + trialCorners);
});

test('a pipeline over records gives the axes their names, and a search is drawn as its winner', () => {
  const records = corners.map(([width, depth]) => ({ width, depth }));
  const model = new Pipeline([new TableVectorizer(), new LogisticRegression()]).fit(records, sides);
  const svg = plotDecisionBoundary(model, records, sides, {
    test: { X: [{ depth: 0, width: 2 }], y: ['right'] },
  });
  expect(texts(svg)).toEqual(expect.arrayContaining(['width', 'depth']));
  expectPoints(dataOf(svg, select(svg, 'test')), [[2, 0]], 0.002);
  const { X, y } = makeMoons();
  const search = new GridSearchCV({ estimator: new LogisticRegression(), paramGrid: { C: [0.1, 10] } }).fit(
    X,
    y,
  );
  expect(plotDecisionBoundary(search, X, y)).toBe(plotDecisionBoundary(search.bestEstimator, X, y));
});

test('100,000 points in 26 classes make a small file that shows every class and a lone outlier', () => {
  const blobs = makeBlobs({ nSamples: 100_000, centers: 26 });
  const model = new GaussianNB().fit(blobs.X, blobs.y);
  const X = [...blobs.X.slice(1), [30, 30]];
  const svg = plotDecisionBoundary(model, X, blobs.y);
  expect(svg.length).toBeLessThan(600_000);
  expect(select(svg, 'points')).toHaveLength(26);
  expectPoints(
    dataOf(svg, select(svg, 'points')).filter(([x]) => x > 25),
    [[30, 30]],
    0.2,
  );
  const looks = select(svg, 'legend').map(({ d, fill }) => fill + d.slice(d.indexOf('m')));
  expect(new Set(looks).size).toBe(26);
  expect(texts(svg, 'names')).toEqual(range(26, String));
});

test('the names of classes that lie on top of each other do not', () => {
  const { X } = makeBlobs({ nSamples: 4000, centers: 1 });
  const y = range(4000, (i) => i % 12);
  const boxes = select(plotDecisionBoundary(new GaussianNB().fit(X, y), X, y), 'names', 'rect');
  const covers = (a, b) =>
    a !== b && +a.x <= +b.x && +b.x < +a.x + +a.width && Math.abs(a.y - b.y) < a.height;
  expect(boxes).toHaveLength(12);
  expect(boxes.filter((a) => boxes.some((b) => covers(a, b)))).toEqual([]);
});

test.for([
  [1e-200, 0],
  [1e200, 0],
  [1, 1e12],
  [0, 0],
  [0, -5],
])('columns of scale %d and offset %d can be drawn', ([scale, offset]) => {
  const X = corners.map((row) => row.map((value) => value * scale + offset));
  const svg = plotDecisionBoundary(
    ownModel(([x]) => (x > offset + scale / 2 ? 'right' : 'left')),
    X,
    sides,
  );
  expect(select(svg, 'points').flatMap(pieces)).toHaveLength(4);
  for (const axis of ['x-ticks', 'y-ticks']) {
    expect(texts(svg, axis).length).toBeGreaterThan(1);
    expect(texts(svg, axis)).toEqual([...new Set(texts(svg, axis))]);
  }
  expect(parse(svg).name).toBe('svg');
});

test('the wrong kind of model, the wrong width and an unfitted model are refused', () => {
  const plot =
    (model, X = corners, y = sides, options = {}) =>
    () =>
      plotDecisionBoundary(model, X, y, options);
  const wide = corners.map((row) => [...row, 1]);
  expectRefusal(plot(new LogisticRegression()), NotFittedError, /LogisticRegression.*Call fit/);
  expectRefusal(plot(new Pipeline([new LogisticRegression()])), NotFittedError);
  expectRefusal(
    plot(new LinearRegression().fit(corners, [1, 2, 3, 4])),
    InputError,
    /regressor\. Use plotFit/,
  );
  expectRefusal(plot(new KMeans({ nClusters: 2 }).fit(corners)), InputError, /Use plotClusters/);
  expectRefusal(plot(new StandardScaler().fit(corners)), InputError, /classifier, and got StandardScaler/);
  expectRefusal(plot(null), InputError, /got null/);
  expectRefusal(plot(new GaussianNB().fit(wide, sides), wide), InputError, /2 features.*fitted on 3/);
  expectRefusal(plot(stump(), wide), InputError, /X has 3 columns/);
  expectRefusal(plot(stump(), corners, ['left']), InputError, /4 rows, but y has 1/);
  expectRefusal(plot(stump(), corners, [0, 0, 1, 1]), InputError, /one type/);
  expectRefusal(plot(stump(), [[0, Infinity]], ['left']), InputError, /row 0, column 1/);
  expectRefusal(plot(stump(), corners, sides, { test: { X: wide, y: sides } }), InputError, /test\.X has 3/);
  expectRefusal(plot(stump(), corners, sides, { classNames: ['a'] }), InputError, /list of 2/);
  expectRefusal(plot(stump(), corners, sides, { resolution: 1e6 }), InputError, /resolution/);
});

test('a support vector machine shows its margin and the vectors on it', () => {
  const [X, y] = [
    [
      [-1, 0],
      [-1.8, 1],
      [1, 0],
      [1.8, -1],
    ],
    sides,
  ];
  const model = new SVC({ kernel: 'linear', C: 100 }).fit(X, y);
  const svg = plotDecisionBoundary(model, X, y, window);
  const margin = dataOf(svg, select(svg, 'margin')).map(([x]) => [Math.abs(x)]);
  expectPoints(
    margin,
    range(Math.max(2, margin.length), () => [1]),
    0.005,
  );
  expectPoints(dataOf(svg, select(svg, 'support')), [X[0], X[2]], 0.005);
  expect(texts(plotDecisionBoundary(model, X, y, { confidence: false }), 'legend')).toEqual([
    'left',
    'right',
  ]);
});

test('the axes stop at the data where a model takes nothing beyond it', () => {
  const model = new MultinomialNB().fit(corners, sides);
  const svg = plotDecisionBoundary(model, corners, sides);
  expect([rangeOf(svg, 'x'), rangeOf(svg, 'y')]).toEqual([
    [0, 1],
    [0, 1],
  ]);
  expectRefusal(() => plotDecisionBoundary(model, corners, sides, window), InputError, /xRange.*negative/);
});
