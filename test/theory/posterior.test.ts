import { expect, test } from 'vitest';
import { InputError } from '../../src/index.js';
import { bayesOptimal, hypothesisPosterior } from '../../src/theory/index.js';
import { expectNear, expectRefusal } from '../support/index.js';

test('a rare disease stays improbable after a positive test', () => {
  const { posterior, map, ml } = hypothesisPosterior({ priors: [0.008, 0.992], likelihoods: [0.98, 0.03] });
  expectNear(posterior, [784 / 3760, 2976 / 3760], 1e-14);
  expect([map, ml]).toEqual([1, 0]);
});

test('tiny and huge evidence keeps its digits', () => {
  for (const evidence of [
    { priors: [1e-200, 3e-200, 1], likelihoods: [1e-200, 1e-200, 0] },
    { priors: [1e200, 3e200, 0], likelihoods: [1e200, 1e200, 1] },
    { priors: [1, 3, 1], logLikelihoods: [-1e15, -1e15, -Infinity] },
    { priors: [1, 3, 0], logLikelihoods: [-1e15, -1e15, 0] },
  ])
    expectNear(hypothesisPosterior(evidence).posterior, [0.25, 0.75, 0], 1e-12);
});

test('priors are alike by default, and a tie goes to the first', () => {
  expect(hypothesisPosterior({ likelihoods: [0, 1, 1] })).toEqual({
    posterior: Float64Array.of(0, 0.5, 0.5),
    map: 1,
    ml: 1,
  });
  expect(bayesOptimal([0.5, 0.5], [true, false])).toBe(false);
});

test('the Bayes-optimal label can differ from that of the most probable hypothesis', () => {
  expect(bayesOptimal([0.4, 0.3, 0.3], ['+', '-', '-'])).toBe('-');
  expect(bayesOptimal([0.6, 0.2, 0.2], [7, 2, 2])).toBe(7);
});

test('bad evidence is refused', () => {
  for (const [evidence, message] of [
    [{ priors: [1] }, /exactly one/],
    [{ likelihoods: [1], logLikelihoods: [0] }, /exactly one/],
    [{ priors: [1, -1], likelihoods: [1, 1] }, /priors at row 1/],
    [{ logLikelihoods: [0, NaN] }, /logLikelihoods at row 1/],
    [{ priors: [1], likelihoods: [1, 1] }, /must match/],
    [{ priors: [1, 0], likelihoods: [0, 1] }, /no posterior/],
  ])
    expectRefusal(() => hypothesisPosterior(evidence), InputError, message);
  expectRefusal(() => bayesOptimal([0, 0], [1, 2]), InputError, /Every posterior is 0/);
  expectRefusal(() => bayesOptimal([1], [1, 2]), InputError, /must match/);
});
