import { expect, test } from 'vitest';
import { costSurface, InputError, LinearRegression, NotFittedError } from '../../src/index.js';
import { plotCostSurface } from '../../src/plot/index.js';
import { expectRefusal, range } from '../support/index.js';
import { dataOf, expectPoints, pieces, select } from './picture.js';

const [X, y] = [
  [[-1], [0], [2]],
  [-1, 1, 5],
];
const surface = costSurface(X, y);
const costOf = ([intercept, slope]) =>
  X.reduce((sum, [x], i) => sum + (intercept + slope * x - y[i]) ** 2, 0) / 6;
const descend = (options = {}, rows = X) =>
  new LinearRegression({
    solver: 'gd',
    learningRate: 0.1,
    maxIter: 5,
    tol: 0,
    recordTheta: true,
    ...options,
  }).fit(rows, y);
const trailOf = (svg) => dataOf(svg, select(svg, 'descent').slice(0, 1));

test('J is constant along each contour, on a grid in any order and spacing', () => {
  const theta0 = range(80, (i) => 4 - 6 * (i / 79) ** 1.3);
  const svg = plotCostSurface(costSurface(X, y, { theta0, theta1: range(60, (i) => ((i * 7) % 60) / 15) }));
  const contours = select(svg, 'contours').map((path) => dataOf(svg, [path]).map(costOf));
  expect(contours).toHaveLength(12);
  for (const costs of contours) expect(Math.max(...costs) - Math.min(...costs)).toBeLessThan(0.02);
  expectPoints(dataOf(svg, select(svg, 'minimum')), [[1, 2]], 0.005);
});

test('the path is that of the descent, as far as steps says', () => {
  const path = descend();
  const thetas = path.thetaHistory.toArray();
  expectPoints(trailOf(plotCostSurface(surface, { path })), thetas, 0.005);
  expectPoints(trailOf(plotCostSurface(surface, { path: thetas, steps: 2 })), thetas.slice(0, 3), 0.005);
});

test('with one parameter fixed, J is a curve and the path lies on it', () => {
  const path = descend({ fitIntercept: false });
  const svg = plotCostSurface(costSurface(X, y, { theta0: 0 }), { path });
  for (const points of [dataOf(svg, select(svg, 'cost')), trailOf(svg)]) {
    expect(points.length).toBeGreaterThan(5);
    expectPoints(
      points,
      points.map(([slope]) => [slope, costOf([0, slope])]),
      0.01,
    );
  }
});

test('the bowl is a whole mesh inside the picture, and survives a path that flies off', () => {
  const svg = plotCostSurface(surface, {
    view: 'bowl',
    height: 400,
    path: [
      [0, 0],
      [1e300, -1e300],
      [1, 1],
    ],
  });
  const points = select(svg, 'mesh').flatMap(pieces).flat();
  expect(points).toHaveLength(4 * 28 * 28);
  expect(points.every(([x, y]) => x > 0 && x < 640 && y > 0 && y < 400)).toBe(true);
  expect(pieces(select(svg, 'descent')[0])).toHaveLength(2);
});

test('a path or a view that does not suit the surface is refused', () => {
  const plot =
    (options, drawn = surface) =>
    () =>
      plotCostSurface(drawn, options);
  expectRefusal(plot({ path: new LinearRegression() }), NotFittedError);
  expectRefusal(plot({ path: descend({ recordTheta: false }) }), InputError, /recordTheta: true/);
  for (const fitIntercept of [true, false])
    expectRefusal(
      plot({
        path: descend(
          { fitIntercept },
          X.map(([x]) => [x, x * x]),
        ),
      }),
      InputError,
      /one feature/,
    );
  expectRefusal(
    plot({ view: 'bowl' }, costSurface(X, y, { theta0: 0 })),
    InputError,
    /both theta0 and theta1/,
  );
  expectRefusal(plot({}, costSurface(X, y, { theta0: 0, theta1: 0 })), InputError, /several values/);
  expectRefusal(plot({}, { ...surface, theta0: [1, 2] }), InputError, /2 x 101/);
});
