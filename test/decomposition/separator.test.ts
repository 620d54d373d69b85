import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { loadIris } from '../../src/datasets/index.js';
import { FastICA, FOBI, InputError } from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, randomRows, range, warnings } from '../support/index.js';
import { dot } from './planted.js';

const INSTANTS = 20_000;
const MIXING = [
  [1, 0.5, 0.3],
  [0.6, 1, 0.4],
  [0.7, 0.2, 1],
];

/** Each has a mean of 0 and a variance of 1. Their kurtoses are 6, 1.8 and 1. */
const random = new Random(1);
const coin = () => 2 * random.below(2) - 1;
const laplace = () => (coin() * Math.log(1 - random.uniform())) / Math.SQRT2;
const uniform = () => Math.sqrt(3) * (2 * random.uniform() - 1);
const sources = range(INSTANTS, () => [laplace(), uniform(), coin()]);
const alike = range(INSTANTS, () => [uniform(), uniform(), uniform()]);

const mix = (signals, mixing = MIXING) =>
  signals.map((instant) => mixing.map((gains) => 5 + dot(gains, instant)));

/** The worst, over the true sources, of the best correlation with a found one. */
function recovery(found, truth) {
  const correlation = (k, j) => {
    const source = truth.map((instant) => instant[j]);
    return Math.abs(dot(found.column(k), source)) / Math.sqrt(found.rows * dot(source, source));
  };
  return Math.min(...truth[0].map((_, j) => Math.max(...range(found.cols, (k) => correlation(k, j)))));
}

onBothBackends('separating sources', () => {
  test.for([FOBI, FastICA].map((Class) => [Class.type, Class]))(
    '%s finds white sources that mix back to X',
    ([, Class]) => {
      const X = mix(sources);
      const model = new Class();
      const found = model.fitTransform(X);
      expect(recovery(found, sources)).toBeGreaterThan(0.995);
      const covariance = range(3, (i) => range(3, (j) => dot(found.column(i), found.column(j)) / INSTANTS));
      expectNear(covariance, [1, 0, 0, 0, 1, 0, 0, 0, 1], 1e-10);
      expectNear(model.inverseTransform(found), X, 1e-12);
      expect(warnings).toEqual([]);
    },
  );

  test('FOBI orders sources by kurtosis, and estimates their mixing', () => {
    const model = new FOBI().fit(mix(sources));
    expectNear(model.mixing, MIXING, 0.06);
    expectNear(model.mean, [5, 5, 5], 0.01);
  });

  test('FOBI warns of sources with one kurtosis, which FastICA separates', () => {
    expect(recovery(new FastICA().fitTransform(mix(alike)), alike)).toBeGreaterThan(0.999);
    expect(warnings).toEqual([]);
    new FOBI().fit(mix(alike));
    expect(warnings.map(({ code }) => code)).toEqual(['close-kurtosis']);
  });

  test.for([
    ['logcosh', [0.401039766, 0.701152808]],
    ['exp', [0.445239158, 0.67395122]],
    ['cube', [0.41581026, 0.692495474]],
  ])("FastICA with %s reaches a fixed point of scikit-learn's on the irises", ([fun, gains]) => {
    const { mixing } = new FastICA({ nComponents: 2, fun, tol: 1e-14 }).fit(loadIris().X);
    expectNear(mixing.row(0).map(Math.abs).sort(), gains, 1e-7);
  });

  test.for(['parallel', 'deflation'])('FastICA (%s) separates from any start', (algorithm) => {
    const pair = alike.slice(0, 2000).map(([a, b]) => [a, b]);
    const X = mix(pair, [
      [1, 0.5],
      [0.3, 1],
    ]);
    for (let randomState = 0; randomState < 150; randomState++)
      expect(recovery(new FastICA({ algorithm, randomState }).fitTransform(X), pair)).toBeGreaterThan(0.99);
  });

  test('spare, silent and faint microphones do no harm', () => {
    const X = mix(sources, [
      MIXING[0],
      [0, 0, 0],
      MIXING[1],
      MIXING[0],
      MIXING[2].map((gain) => gain * 1e-9),
    ]);
    const found = new FastICA().fitTransform(X);
    expect(found.cols).toBe(3);
    expect(recovery(found, sources)).toBeGreaterThan(0.999);
    expectRefusal(() => new FastICA({ nComponents: 4 }).fit(X), InputError, /3 independent.*4/);
    expectRefusal(() => new FOBI().fit([[1], [1]]), InputError, /0 independent/);
  });

  test('FastICA warns when it runs out of steps, unless tol is 0', () => {
    const X = randomRows(200, 4);
    expect(new FastICA({ maxIter: 3, tol: 0 }).fit(X).nIter).toBe(3);
    expect(warnings).toEqual([]);
    expect(new FastICA({ maxIter: 3 }).fit(X).converged).toBe(false);
    expect(warnings.map(({ code }) => code)).toEqual(['not-converged']);
  });
});
