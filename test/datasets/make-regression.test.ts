import { expect, test } from 'vitest';
import { makeRegression } from '../../src/datasets/index.js';
import { CapacityError, InputError, rootMeanSquaredError } from '../../src/index.js';
import { apply } from '../linalg/naive.js';
import { expectNear, expectRefusal } from '../support/index.js';

test('y is X coef + bias, and only the informative features count', () => {
  const { X, y, coef } = makeRegression({ nFeatures: 4, nInformative: 2, bias: 7, shuffle: false });
  expect(coef.map(Math.sign)).toEqual([1, 1, 0, 0]);
  expectNear(
    y,
    apply(X, coef).map((value) => value + 7),
    1e-14,
  );
});

test('noise is the standard deviation about the plane', () => {
  const { X, y, coef } = makeRegression({ nSamples: 5000, nFeatures: 2, noise: 3 });
  expectNear(rootMeanSquaredError(y, apply(X, coef)), 3, 0.05);
});

test('the seed decides the data', () => {
  const make = (randomState) => makeRegression({ nSamples: 3, randomState });
  expect(make(1)).toEqual(make(1));
  expect(make(1).y).not.toEqual(make(2).y);
});

test('an empty or an enormous table is refused', () => {
  expectRefusal(() => makeRegression({ nSamples: 0 }), InputError, /nSamples/);
  expectRefusal(() => makeRegression({ nSamples: 1e9 }), CapacityError, /limit/);
});
