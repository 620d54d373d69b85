import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, NumericalError } from '../../src/index.js';
import { conjunctionCount, errorBound, exhaustionBound, sampleComplexity } from '../../src/theory/index.js';
import { expectNear, expectRefusal, range } from '../support/index.js';

const usual = { epsilon: 0.1, delta: 0.05 };

test('sample sizes are those worked out by hand', () => {
  expect(conjunctionCount([3, 2, 2, 2, 2, 2])).toBe(973);
  expect(sampleComplexity({ ...usual, hypotheses: 3 ** 10 })).toBe(140);
  expect(sampleComplexity({ ...usual, hypotheses: 973, agnostic: true })).toBe(494);
  expect(sampleComplexity({ ...usual, vcDimension: 3 })).toBe(1899);
  expect(sampleComplexity({ ...usual, logHypotheses: 1000 })).toBe(10030);
});

test('bounds follow their formulas, and never pass 1', () => {
  expectNear(exhaustionBound({ hypotheses: 973, epsilon: 0.1, samples: 100 }), 0.044174131658, 1e-10);
  expectNear(exhaustionBound({ logHypotheses: 1000, epsilon: 0.5, samples: 2002 }), 1 / Math.E, 1e-12);
  expect(exhaustionBound({ hypotheses: 973, epsilon: 0.1, samples: 0 })).toBe(1);
  const given = { trainingError: 0.1, samples: 1000, delta: 0.05 };
  expectNear(errorBound({ ...given, hypotheses: 50 }), 0.1 + Math.sqrt(Math.log(1000) / 2000), 1e-12);
  expectNear(
    errorBound({ ...given, vcDimension: 2 }),
    0.1 + Math.sqrt((2 * Math.log(1000) + 2 + Math.log(80)) / 1000),
    1e-12,
  );
  expectNear(errorBound({ ...given, vcDimension: 0 }), 0.1 + Math.sqrt(Math.log(80) / 1000), 1e-12);
  expect(errorBound({ ...given, vcDimension: 1e6 })).toBe(1);
});

test('the agnostic sample size is the least that brings the error bound to epsilon', async () => {
  const chance = fc.integer({ min: 1, max: 999 }).map((k) => k / 1000);
  const property = fc.property(
    chance,
    chance,
    fc.nat(500),
    fc.constantFrom('vcDimension', 'logHypotheses'),
    (epsilon, delta, size, measure) => {
      const samples = sampleComplexity({ epsilon, delta, [measure]: size, agnostic: true });
      const boundAt = (count) => errorBound({ trainingError: 0, samples: count, delta, [measure]: size });
      expect(boundAt(samples)).toBeLessThanOrEqual(epsilon);
      if (samples > 1) expect(boundAt(samples - 1)).toBeGreaterThan(epsilon);
    },
  );
  await fc.assert(property, { seed: 1 });
  expect(sampleComplexity({ epsilon: 1e-12, delta: 0.05, vcDimension: 3, agnostic: true })).toBeGreaterThan(
    1e26,
  );
});

test('bad arguments are refused by name', () => {
  for (const value of [0, 1, -0.1, NaN, '0.1', undefined]) {
    expectRefusal(() => sampleComplexity({ ...usual, hypotheses: 9, epsilon: value }), InputError, /epsilon/);
    expectRefusal(() => sampleComplexity({ ...usual, hypotheses: 9, delta: value }), InputError, /delta/);
    expectRefusal(
      () => exhaustionBound({ hypotheses: 9, samples: 9, epsilon: value }),
      InputError,
      /epsilon/,
    );
  }
  expectRefusal(() => sampleComplexity(usual), InputError, /exactly one.*none/);
  expectRefusal(
    () => sampleComplexity({ ...usual, hypotheses: 9, vcDimension: 1 }),
    InputError,
    /exactly one/,
  );
  expectRefusal(() => sampleComplexity({ ...usual, hypotheses: 2 ** 2000 }), InputError, /logHypotheses/);
  expectRefusal(
    () => errorBound({ trainingError: 2, samples: 9, delta: 0.1, hypotheses: 9 }),
    InputError,
    /trainingError/,
  );
  expectRefusal(() => conjunctionCount([2, 0]), InputError, /domainSizes/);
});

test('a result past the largest number is refused', () => {
  expectRefusal(() => conjunctionCount(range(700, () => 2)), NumericalError, /logHypotheses/);
  expectRefusal(
    () => sampleComplexity({ epsilon: 1e-200, delta: 0.1, vcDimension: 1, agnostic: true }),
    NumericalError,
  );
});
