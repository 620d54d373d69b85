import { expect, test } from 'vitest';
import {
  InputError,
  meanAbsoluteError,
  meanSquaredError,
  r2Score,
  rootMeanSquaredError,
} from '../../src/index.js';
import { expectNear, expectRefusal } from '../support/index.js';

const [actual, predicted] = [
  [1, 2, 6],
  [2, 2, 3],
];
const METRICS = [
  ['meanSquaredError', meanSquaredError, 10 / 3],
  ['rootMeanSquaredError', rootMeanSquaredError, Math.sqrt(10 / 3)],
  ['meanAbsoluteError', meanAbsoluteError, 4 / 3],
  ['r2Score', r2Score, 1 - 10 / 14],
];

test.each(METRICS)('%s follows its definition', (_, metric, expected) => {
  expectNear(metric(actual, predicted), expected, 1e-15);
});

test.each(METRICS)('%s takes weights as repeated rows', (_, metric) => {
  expectNear(
    metric([1e300, ...actual], [0, ...predicted], { sampleWeight: [0, 1, 1, 2] }),
    metric([...actual, 6], [...predicted, 3]),
    1e-14,
  );
});

test.each(METRICS)('%s refuses unequal lengths, NaN and empty lists', (_, metric) => {
  expectRefusal(() => metric([1, 2], [1]), InputError, /yTrue/);
  expectRefusal(() => metric([1, 2], [1, NaN]), InputError, /yPred/);
  expectRefusal(() => metric([], []), InputError, /empty/);
});

test.each([1e-200, 1e200])('R² and the root mean square hold in units of %d', (unit) => {
  const scaled = [actual, predicted].map((values) => values.map((value) => value * unit));
  expectNear(r2Score(...scaled), 1 - 10 / 14, 1e-14);
  expectNear(rootMeanSquaredError(...scaled), unit * Math.sqrt(10 / 3), 1e-14);
});

test.each([0, 900, 1e15])('R² is the same at an offset of %d', (offset) => {
  const shifted = (values) => values.map((value) => value + offset);
  expect(r2Score(shifted([1, 2, 4]), shifted([1, 2, 5]))).toBeCloseTo(11 / 14, 13);
});

test('R² of a constant is 1 when predicted exactly, and otherwise 0', () => {
  const constant = [0.1, 0.1, 0.1];
  expect([r2Score(constant, constant), r2Score(constant, predicted)]).toEqual([1, 0]);
});
