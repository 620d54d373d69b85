import { expect, test } from 'vitest';
import { InputError } from '../../src/index.js';
import { FindS, formatHypothesis, isConsistent, trainingError, trueError } from '../../src/theory/index.js';
import { expectNear, expectRefusal } from '../support/index.js';
import { sport } from './concept/problems.js';

const { X, y } = sport;

test('a hypothesis is written as a formula, or by position', () => {
  const hypotheses = [{ sky: 'Sunny', windy: false }, {}, null];
  expect(hypotheses.map(formatHypothesis)).toEqual(['sky = Sunny ∧ windy = false', '?', '∅']);
  expect(hypotheses.map((h) => formatHypothesis(h, ['windy', 'air', 'sky']))).toEqual([
    '⟨false, ?, Sunny⟩',
    '⟨?, ?, ?⟩',
    '⟨∅, ∅, ∅⟩',
  ]);
  expectRefusal(() => formatHypothesis({ sky: 1 }, ['air']), InputError, /"sky"/);
});

test('training error is the share of examples that are wrong', () => {
  const hypotheses = [{ sky: 'Sunny' }, {}, null, { water: 'Warm' }, (day) => day.air === 'Warm'];
  expect(hypotheses.map((h) => trainingError(h, X, y))).toEqual([0, 0.25, 0.75, 0.5, 0]);
  expect(hypotheses.map((h) => isConsistent(h, X, y))).toEqual([true, false, false, false, true]);
});

test("the interval is Wilson's", () => {
  const countingWrong = (wrong, samples) => {
    let drawn = 0;
    return Object.values(
      trueError(
        null,
        (k) => k < wrong,
        () => drawn++,
        { samples },
      ),
    );
  };
  // From SciPy: binomtest(k, n).proportion_ci(method='wilson').
  expectNear(countingWrong(81, 263), [81 / 263, 0.255288519878, 0.366209576983], 1e-9);
  expectNear(countingWrong(0, 20), [0, 0, 0.161125158053], 1e-9);
  expect(countingWrong(20, 20)[2]).toBe(1);
});

test('a seeded sample finds the true error, and repeats', () => {
  const sampler = (random) => ({ a: random() < 0.5, b: random() < 0.5 });
  const sampled = (options) => trueError({ a: true, b: true }, { a: true }, sampler, options);
  expectNear(sampled().estimate, 0.25, 0.06);
  expect(sampled()).toEqual(sampled());
  expect(sampled({ randomState: 1 })).not.toEqual(sampled());
});

test('bad hypotheses, examples and samplers are refused', () => {
  for (const h of [undefined, ['Sunny'], new FindS().fit(X, y), { sky: null }, () => 1])
    expectRefusal(() => trainingError(h, X, y), InputError, /^hypothesis/);
  expectRefusal(
    () => trainingError({ moon: 'Full' }, X, y),
    InputError,
    /none of those expected, such as "moon"/,
  );
  expectRefusal(() => trainingError({ sky: 'Sunny', moon: 'Full' }, X, y), InputError, /row 0, key "moon"/);
  expectRefusal(() => trainingError({}, null, y), InputError, /X must be/);
  expectRefusal(() => trainingError({}, [], []), InputError, /empty/);
  expectRefusal(() => trueError({}, {}, X), InputError, /sampler/);
  expectRefusal(() => trueError({}, {}, () => X[0], { samples: 0 }), InputError, /samples/);
});
