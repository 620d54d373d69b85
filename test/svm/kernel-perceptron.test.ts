import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { KernelPerceptron } from '../../src/index.js';
import { expectNear, onBothBackends, randomRows, range, warnings } from '../support/index.js';
import { dot, gram, plainKernel, ripples } from './plain.js';

/** The mistakes on each row, with every score summed afresh. */
function textbook(K, signs, epochs) {
  const alpha = signs.map(() => 0);
  for (let epoch = 0; epoch < epochs; epoch++) {
    signs.forEach((sign, i) => {
      if (
        sign *
          dot(
            K[i],
            alpha.map((count, k) => count * signs[k]),
          ) <=
        0
      )
        alpha[i]++;
    });
  }
  return alpha;
}

onBothBackends('KernelPerceptron', () => {
  test('it makes the mistakes of the textbook algorithm, whatever its cache', async () => {
    const problems = fc.record({
      seed: fc.nat(1e6),
      rows: fc.integer({ min: 2, max: 30 }),
      cols: fc.integer({ min: 1, max: 6 }),
      kernel: fc.constantFrom('linear', 'poly', 'rbf', 'sigmoid'),
      maxIter: fc.integer({ min: 1, max: 8 }),
      fitIntercept: fc.boolean(),
      cacheSize: fc.constantFrom(1e-6, 200),
    });
    const property = fc.property(problems, ({ seed, rows, cols, ...given }) => {
      const options = { ...given, gamma: 0.3, coef0: 0.5 };
      const [X, signs] = [randomRows(rows, cols, seed), range(rows, (i) => (i % 3 === 0 ? 1 : -1))];
      const K = gram((a, b) => plainKernel(options)(a, b) + Number(options.fitIntercept), X, X);
      const alpha = textbook(K, signs, options.maxIter);
      const model = new KernelPerceptron(options).fit(X, signs);
      expect([...model.alpha]).toEqual(alpha);
      expectNear(
        model.decisionFunction(X),
        K.map((row) =>
          dot(
            row,
            alpha.map((count, k) => count * signs[k]),
          ),
        ),
        1e-9,
      );
    });
    await fc.assert(property);
  });

  test('a quadratic kernel separates XOR, and the linear one warns', () => {
    const [X, y] = [
      [
        [-1, -1],
        [-1, 1],
        [1, -1],
        [1, 1],
      ],
      [0, 1, 1, 0],
    ];
    const model = new KernelPerceptron({ kernel: 'poly', degree: 2, gamma: 1, coef0: 1 }).fit(X, y);
    expect([model.predict(X), model.converged, warnings]).toEqual([y, true, []]);
    const line = new KernelPerceptron({ kernel: 'linear', maxIter: 9 }).fit(X, y);
    expect([line.converged, line.nIter, warnings.map(({ code }) => code)]).toEqual([
      false,
      9,
      ['not-converged'],
    ]);
  });

  test('each of several classes is learned against the rest, from a precomputed kernel too', () => {
    const { X, three } = ripples;
    const K = gram(plainKernel({ gamma: 2 }), X, X);
    const scores = new KernelPerceptron({ kernel: 'precomputed' }).fit(K, three).decisionFunction(K);
    for (const label of [0, 1, 2]) {
      const own = new KernelPerceptron({ gamma: 2 }).fit(
        X,
        three.map((value) => value === label),
      );
      expectNear(scores.column(label), own.decisionFunction(X), 1e-12);
    }
  });
});
