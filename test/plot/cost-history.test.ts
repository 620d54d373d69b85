import { expect, test } from 'vitest';
import * as ml from '../../src/index.js';
import { plotCostHistory } from '../../src/plot/index.js';
import { expectRefusal, range } from '../support/index.js';
import { dataOf, expectPoints, parse, pieces, rangeOf, select, texts } from './picture.js';

const [X, y] = [
  [[1], [2], [3]],
  [3, 5, 7],
];

test('the line passes through each cost of a model, or of the last step of a pipeline', () => {
  const model = new ml.LinearRegression({ solver: 'gd', learningRate: 0.05, maxIter: 6, tol: 0 }).fit(X, y);
  const svg = plotCostHistory(model);
  expectPoints(
    dataOf(svg, select(svg, 'run')),
    Array.from(model.costHistory, (cost, step) => [step, cost]),
    0.01,
  );
  expect(texts(svg, 'x-ticks')).toEqual(range(7, String));
  expect(plotCostHistory(new ml.Pipeline([model]).fit(X, y))).toBe(svg);
});

test('a run that diverged is named, and does not flatten the others', () => {
  const sweep = ml.sweepLearningRates(new ml.LinearRegression({ maxIter: 20 }), X, y, [0.01, 1]);
  const svg = plotCostHistory(sweep);
  expect(texts(svg, 'legend')).toEqual(['α = 0.01', 'α = 1 (diverged)']);
  expect(rangeOf(svg, 'y')[1]).toBeLessThan(2 * sweep[0].costHistory[0]);
  expect(rangeOf(plotCostHistory(sweep.slice(1)), 'y')[1]).toBeGreaterThan(sweep[1].costHistory.at(-1));
});

test('the scale is logarithmic for positive costs of many sizes', () => {
  const scaleFor = (costs, options) => parse(plotCostHistory(costs, options))['data-y-scale'];
  expect(
    [
      [1, 0.5],
      [1, 1e-6],
      [1, 1e-6, -1],
    ].map((costs) => scaleFor(costs)),
  ).toEqual(['linear', 'log', 'linear']);
  expect(scaleFor([1, 1e-6], { yRange: [0, 1] })).toBe('linear');
  expectRefusal(() => scaleFor([1], { yScale: 'log', yRange: [0, 1] }), ml.InputError, /above 0/);
});

test('a million steps make a small file that keeps a spike, and NaN leaves a gap', () => {
  const costs = new Float64Array(1e6).map((_, i) => (i === 654_321 ? 9 : 2 + Math.sin(i)));
  const svg = plotCostHistory(costs);
  expect(svg.length).toBeLessThan(40_000);
  expect(Math.max(...dataOf(svg, select(svg, 'run')).map(([, cost]) => cost))).toBeCloseTo(9, 2);
  expect(pieces(select(plotCostHistory([3, 2, NaN, 1, Infinity]), 'run')[0])).toHaveLength(2);
});

test('a boosted model shows its losses on both sets of rows', () => {
  const rows = range(200, (i) => [i]);
  const model = new ml.HistGradientBoostingRegressor({ earlyStopping: true, maxIter: 5 }).fit(
    rows,
    rows.flat(),
  );
  const svg = plotCostHistory(model);
  expect(texts(svg, 'legend')).toEqual(['training', 'validation']);
  expectPoints(
    dataOf(svg, select(svg, 'run').slice(1)),
    Array.from(model.validationScore, (score, i) => [i, -score]),
    1,
  );
});

test('a model without costs is refused', () => {
  expectRefusal(() => plotCostHistory(new ml.Ridge()), ml.NotFittedError);
  expectRefusal(
    () => plotCostHistory(new ml.DecisionTreeRegressor().fit(X, y)),
    ml.InputError,
    /DecisionTreeRegressor, which has no costs/,
  );
});
