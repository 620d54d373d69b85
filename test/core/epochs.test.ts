import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { epochOrder, hasSettled, splitRows, startPlateau, validationScore } from '../../src/core/epochs.js';
import { InputError, Matrix } from '../../src/index.js';
import { complete } from '../../src/runtime/work.js';
import { expectRefusal, range } from '../support/index.js';

const split = (...args) => complete(splitRows(...args));
const holding = (validationFraction) => ({ earlyStopping: true, validationFraction, randomState: 0 });

test('a split holds out each class in proportion, never whole, and loses no row', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { maxLength: 5 });
  await fc.assert(
    fc.property(sizes, fc.constantFrom(0.1, 0.25, 0.5), (others, fraction) => {
      const counts = [30, ...others];
      const codes = Int32Array.from(counts.flatMap((count, code) => range(count, () => code)));
      const { training, validation } = split(codes, null, holding(fraction));
      expect([...training, ...validation].sort((a, b) => a - b)).toEqual(range(codes.length));
      for (const [code, count] of counts.entries()) {
        const held = validation.filter((row) => codes[row] === code).length;
        expect(held).toBeLessThan(count);
        expect(Math.abs(held - fraction * count)).toBeLessThanOrEqual(1);
      }
    }),
  );
});

test('rows without weight are left out, and too few held-out rows are refused', () => {
  const weights = Float64Array.of(1, 0, 2, 0);
  expect([...split(new Float64Array(4), weights, { earlyStopping: false }).training]).toEqual([0, 2]);
  expectRefusal(() => split(new Float64Array(4), null, holding(0.1)), InputError, /validationFraction/);
});

test('each epoch has an order of its own, the same every time', () => {
  const order = (epoch) =>
    complete(epochOrder(Int32Array.from(range(20)), epoch, { shuffle: true, randomState: 3 }));
  expect(order(1)).toEqual(order(1));
  expect(order(1)).not.toEqual(order(2));
  expect([...order(1).sort()]).toEqual(range(20));
});

test('a run settles once its patience is spent on gains below tol', () => {
  const plateau = startPlateau(1);
  const verdicts = [5, 4.95, 4, 4.5, 3.95].map((cost) =>
    hasSettled(plateau, cost, { tol: 0.1, patience: 2, isAdaptive: false }),
  );
  expect(verdicts).toEqual([false, false, false, false, true]);
});

test('the validation score is weighted accuracy, or R²', () => {
  const held = Int32Array.of(2, 0);
  const classes = { targets: Int32Array.of(0, 1, 2), weights: Float64Array.of(1, 9, 3) };
  expect(
    validationScore(
      Matrix.from([
        [0, 0, 1],
        [0, 1, 0],
      ]),
      held,
      classes,
    ),
  ).toBe(0.75);
  expect(validationScore(Matrix.from([[1], [1]]), held, classes, 0)).toBe(0.25);
  expect(
    validationScore(Matrix.from([[3], [1]]), held, { targets: Float64Array.of(0, 9, 4), weights: null }),
  ).toBe(0.75);
});
