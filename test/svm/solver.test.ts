import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { configure, InputError, NumericalError, SVC, SVR } from '../../src/index.js';
import { runningPool } from '../runtime/threads.js';
import {
  expectNear,
  expectRefusal,
  flat,
  onBothBackends,
  randomRows,
  range,
  warnings,
} from '../support/index.js';
import { dot, expectOptimal, multipliers, plainKernel, ripples } from './plain.js';

const signal = (X) => X.map((row, i) => row[0] + row[0] * row.at(-1) + 0.5 * Math.sin(7 * i));
const signs = (X) => signal(X).map((value, i) => ((i < 2 ? i : value) > 0 ? 1 : -1));

/** Fits a classifier or a regressor, and checks it against the optimality conditions. */
function expectSolved(Machine, options, X, sampleWeight) {
  const y = Machine === SVC ? signs(X) : signal(X);
  const model = new Machine(options).fit(X, y, { sampleWeight });
  const beta = multipliers(model, X.length);
  const scores = flat(Machine === SVC ? model.decisionFunction(X) : model.predict(X));
  const kernel = plainKernel(options);
  const some = X.slice(0, 9).map(
    (a) =>
      flat(model.intercept)[0] +
      dot(
        beta,
        X.map((b) => kernel(a, b)),
      ),
  );
  some.forEach((score, i) => expect(scores[i]).toBeCloseTo(score, 6));
  const bound = (side) =>
    y.map((target, i) =>
      Machine === SVC && target !== side ? 0 : side * options.C * (sampleWeight?.[i] ?? 1),
    );
  const residuals = y.map((target, i) => target - scores[i]);
  expectOptimal(
    { beta, residuals, lower: bound(-1), upper: bound(1), epsilon: model.options.epsilon },
    1.001e-3,
  );
  expect(model.converged).toBe(true);
  return model;
}

onBothBackends('the solver', (backend) => {
  test('it meets the optimality conditions with any kernel, shape and weights', async () => {
    const problems = fc.record({
      Machine: fc.constantFrom(SVC, SVR),
      seed: fc.nat(1e6),
      rows: fc.integer({ min: 2, max: 70 }),
      cols: fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 32, max: 35 })),
      kernel: fc.constantFrom('linear', 'poly', 'rbf', 'sigmoid'),
      C: fc.constantFrom(0.01, 1, 300),
      cacheSize: fc.constantFrom(1e-6, 200),
      isWeighted: fc.boolean(),
      hasRepeats: fc.boolean(),
    });
    const property = fc.property(
      problems,
      ({ Machine, seed, rows, cols, isWeighted, hasRepeats, ...options }) => {
        const X = randomRows(rows, cols, seed).map((row, i, all) => (hasRepeats ? all[i % 11] : row));
        const sampleWeight = isWeighted ? range(rows, (i) => ((i + 1) % 5) / 2) : undefined;
        expectSolved(Machine, { ...options, gamma: 1 / cols, coef0: 0.5 }, X, sampleWeight);
      },
    );
    await fc.assert(property, { numRuns: 150 });
  });

  test.for([
    [SVC, { C: 3 }],
    [SVC, { C: 3, shrinking: false, cacheSize: 1 }],
    [SVC, { C: 0.1, kernel: 'linear' }],
    [SVR, { C: 1 }],
  ])('it solves a problem that takes many working sets (%#)', ([Machine, options]) => {
    expectSolved(Machine, { ...options, gamma: 0.02 }, randomRows(1750, 33));
  });

  test('a tight tolerance is reached where the free multipliers outnumber the columns', () => {
    const model = new SVC({ kernel: 'linear', C: 3, tol: 1e-12, maxIter: 1000 });
    expect(model.fit(ripples.X, ripples.three).converged).toBe(true);
  });

  test('unscaled columns converge', () => {
    const X = randomRows(200, 4).map((row) => row.map((value, j) => value * 10 ** j));
    expectSolved(SVC, { C: 1, kernel: 'linear' }, X);
  });

  test.runIf(backend === 'wasm')('hopeless data end in a warning that scaling will help', () => {
    const X = randomRows(300, 4).map((row) => row.map((value, j) => value * 1e3 ** (j + 1)));
    const model = new SVC({ kernel: 'linear' }).fit(X, signs(X));
    expect(model.converged).toBe(false);
    expect(warnings).toEqual([{ code: 'not-converged', message: expect.stringMatching(/Scaling X/) }]);
    expect(flat(model.decisionFunction(X)).every(Number.isFinite)).toBe(true);
  });

  test('maxIter limits the steps of each pair, with one warning', () => {
    const model = new SVC({ maxIter: 4 }).fit(ripples.X, ripples.three);
    expect([model.nIter, model.converged]).toEqual([12, false]);
    expect(warnings).toEqual([{ code: 'not-converged', message: expect.stringMatching(/raise maxIter/) }]);
  });

  test('a hard margin is refused where classes overlap, or share a row', () => {
    expectRefusal(
      () => new SVC({ kernel: 'linear', C: Infinity }).fit(ripples.X, ripples.two),
      InputError,
      /not separable/,
    );
    expectRefusal(
      () => new SVC({ C: Infinity }).fit([[1], [1], [2]], [0, 1, 1]),
      InputError,
      /not separable/,
    );
  });

  test('a kernel that overflows is an error', () => {
    const huge = ripples.X.map((row) => row.map((value) => value * 1e160));
    for (const options of [{ kernel: 'linear' }, { kernel: 'poly', gamma: 1 }])
      expectRefusal(() => new SVC(options).fit(huge, ripples.two), NumericalError, /Scale X/);
    const model = new SVR({ kernel: 'poly' }).fit(ripples.X, ripples.numbers);
    expectRefusal(() => model.predict(huge), NumericalError, /Scale X/);
  });

  test('the default gamma makes units irrelevant, and offsets cost no precision', () => {
    const scores = (kernel, change) => {
      const X = ripples.X.map((row) => row.map(change));
      return new SVC({ kernel, tol: 1e-9 }).fit(X, ripples.two).decisionFunction(X);
    };
    for (const unit of [1e-250, 1e-8, 1e250])
      expectNear(
        scores('rbf', (value) => value * unit),
        scores('rbf', Number),
        1e-7,
      );
    for (const kernel of ['rbf', 'linear'])
      expectNear(
        scores(kernel, (value) => value + 1e8),
        scores(kernel, Number),
        1e-5,
      );
  });
});

test('any number of threads gives the same bits', async () => {
  const fits = () =>
    [randomRows(2500, 12), randomRows(400, 64)].map((X) => JSON.stringify(new SVC().fit(X, signs(X))));
  configure({ threads: 1 });
  const alone = fits();
  await runningPool(3);
  expect(fits()).toEqual(alone);
});
