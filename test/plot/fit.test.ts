import { expect, test } from 'vitest';
import { GaussianNB, InputError, LinearRegression, NotFittedError } from '../../src/index.js';
import { plotFit } from '../../src/plot/index.js';
import { expectRefusal } from '../support/index.js';
import { dataOf, expectPoints, rangeOf, select } from './picture.js';

const line = LinearRegression.fromParameters({ coef: [2], intercept: 1 });
const [x, y] = [
  [0, 1, 2],
  [1.5, 2, 5],
];

test('the curve is the prediction, across the whole axis', () => {
  const svg = plotFit(line, x, y, { xRange: [-1, 3], yRange: [-5, 10], resolution: 4 });
  expectPoints(
    dataOf(svg, select(svg, 'prediction')),
    [
      [-1, -1],
      [0, 1],
      [1, 3],
      [2, 5],
      [3, 7],
    ],
    0.005,
  );
});

test('residuals join each row to its prediction, and held-out rows widen the axes', () => {
  const svg = plotFit(line, x, y, { residuals: true, test: { X: [[4]], y: [12] } });
  expectPoints(
    dataOf(svg, select(svg, 'residuals')),
    [
      [0, 1.5],
      [0, 1],
      [1, 2],
      [1, 3],
      [2, 5],
      [2, 5],
    ],
    0.005,
  );
  expectPoints(dataOf(svg, select(svg, 'test')), [[4, 12]], 0.005);
});

test('a curve that swings far leaves the data most of the height', () => {
  const [low, high] = rangeOf(
    plotFit({ predict: (X) => X.data.map((value) => 1e9 * (value - 1)) }, x, y),
    'y',
  );
  expect((5 - 1.5) / (high - low)).toBeGreaterThan(0.6);
});

test('only a fitted regressor of one feature is drawn', () => {
  const wide = [
    [0, 1],
    [1, 0],
    [2, 2],
  ];
  expectRefusal(() => plotFit(new LinearRegression(), x, y), NotFittedError);
  expectRefusal(
    () => plotFit(new LinearRegression().fit(wide, y), wide, y),
    InputError,
    /1 feature.*fitted on 2/,
  );
  expectRefusal(
    () => plotFit(new GaussianNB().fit(wide, [0, 0, 1]), x, y),
    InputError,
    /Use plotDecisionBoundary/,
  );
  expectRefusal(() => plotFit(line, x, [1, NaN, 2]), InputError, /y at row 1/);
});
