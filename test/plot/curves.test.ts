import { expect, test } from 'vitest';
import { loadIris } from '../../src/datasets/index.js';
import { GaussianNB, InputError, learningCurve, validationCurve } from '../../src/index.js';
import { plotLearningCurve, plotValidationCurve } from '../../src/plot/index.js';
import { expectRefusal } from '../support/index.js';
import { dataOf, expectPoints, parse, select, texts } from './picture.js';

const over = (paramRange) => {
  const scores = paramRange.map((_, i) => [i, i + 2]);
  return { paramName: 'p', paramRange, trainScores: scores, testScores: scores };
};

test('a line is the mean over the folds, in a band of one standard deviation', () => {
  const svg = plotValidationCurve(over([2, 1]));
  expectPoints(
    dataOf(svg, select(svg, 'mean').slice(1)),
    [
      [1, 2],
      [2, 1],
    ],
    0.005,
  );
  expectPoints(
    dataOf(svg, select(svg, 'spread').slice(1)),
    [
      [1, 3],
      [2, 2],
      [2, 0],
      [1, 1],
    ],
    0.005,
  );
});

test('the axis suits the values: even, logarithmic or named', () => {
  const scaleFor = (values) => parse(plotValidationCurve(over(values)))['data-x-scale'];
  expect(
    [
      [1, 50, 100],
      [1, 10, 100],
      [0, 10, 1000],
    ].map(scaleFor),
  ).toEqual(['linear', 'log', 'linear']);
  expect(texts(plotValidationCurve(over([3, null, 'rbf', [8, 4]])), 'x-ticks')).toEqual([
    '3',
    'null',
    'rbf',
    '[8, 4]',
  ]);
  expectRefusal(() => plotValidationCurve(over([0, 1]), { xScale: 'log' }), InputError, /above 0/);
});

test('each plot takes what its function returns, and refuses the other', () => {
  const { X, y } = loadIris();
  const learning = learningCurve(new GaussianNB(), X, y, { trainSizes: [30, 60] });
  const validation = validationCurve(new GaussianNB(), X, y, {
    paramName: 'varSmoothing',
    paramRange: [0.1, 1],
  });
  const svg = plotLearningCurve(learning);
  const means = learning.testScores
    .toArray()
    .map((folds, i) => [30 * (i + 1), folds.reduce((a, b) => a + b) / 5]);
  expectPoints(dataOf(svg, select(svg, 'mean').slice(1)), means, 0.005);
  expect(texts(plotValidationCurve(validation))).toContain('varSmoothing');
  expectRefusal(() => plotLearningCurve(validation), InputError, /learningCurve returns/);
  expectRefusal(() => plotValidationCurve(learning), InputError, /validationCurve returns/);
});
