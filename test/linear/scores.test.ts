import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { argmaxRows } from '../../src/core/probabilistic.js';
import { readRows } from '../../src/core/rows.js';
import { CsrMatrix, Matrix, InputError, NumericalError } from '../../src/index.js';
import { logProbabilities, probabilities } from '../../src/linear/links.js';
import { highestScores, linearScores, LINEAR_TRAITS } from '../../src/linear/scores.js';
import { complete } from '../../src/runtime/work.js';
import { expectNear, expectRefusal, onBothBackends, randomRows, range } from '../support/index.js';

const bothForms = (X) => [X, CsrMatrix.from(X)].map((form) => readRows('X', form, LINEAR_TRAITS));

function expectNaiveScores(rows, cols, outputs, keepEvery) {
  const X = randomRows(rows, cols).map((row, i) => row.map((x, j) => ((i + j) % keepEvery ? 0 : x)));
  const weights = randomRows(outputs, cols, 1);
  const [coef, intercept] = [
    Float64Array.from(weights.flat()),
    Float64Array.from(randomRows(1, outputs, 2)[0]),
  ];
  const naive = Matrix.from(
    X.map((row) => weights.map((w, k) => row.reduce((sum, x, j) => sum + x * w[j], intercept[k]))),
  );
  for (const form of bothForms(X)) {
    expectNear(complete(linearScores(form, coef, intercept)), naive, 1e-13);
    expect(complete(highestScores(form, coef, intercept))).toEqual(argmaxRows(naive));
  }
}

onBothBackends('linear scores', () => {
  test('they are the naive sums at any shape, dense or sparse', async () => {
    const upTo = (max) => fc.integer({ min: 1, max });
    await fc.assert(fc.property(upTo(70), upTo(20), upTo(9), fc.constantFrom(1, 3, 200), expectNaiveScores), {
      seed: 1,
      numRuns: 60,
    });
  });

  test.each([
    [2500, 61, 1, 1],
    [2500, 61, 5, 2],
    [40, 700, 6, 1],
  ])('%i x %i with %i outputs spans several batches or parts', expectNaiveScores);

  test('a tie goes to the first output', () => {
    const coef = Float64Array.of(0, 1, 1, 1, 1);
    for (const form of bothForms(range(40, () => [1])))
      expect(complete(highestScores(form, coef, new Float64Array(5)))).toEqual(new Int32Array(40).fill(1));
  });

  test.each([1, 5])(
    'with %i outputs, a value that is not finite is refused even under a weight of 0',
    (outputs) => {
      for (const bad of [NaN, Infinity]) {
        const X = readRows(
          'X',
          range(40, (i) => [1, i === 37 ? bad : 1]),
        );
        const scoring = linearScores(X, new Float64Array(2 * outputs), new Float64Array(outputs));
        expectRefusal(() => complete(scoring), InputError, /row 37, column 1/);
      }
    },
  );

  test('a score that overflows is refused with its row', () => {
    const [coef, intercept] = [Float64Array.of(1, 1, -1e200, 1), new Float64Array(4)];
    for (const form of bothForms(range(40, (i) => [i === 37 ? 1e200 : 1]))) {
      for (const score of [linearScores, highestScores])
        expectRefusal(() => complete(score(form, coef, intercept)), NumericalError, /row 37/);
    }
  });
});

test.each(['multinomial', 'ovr'])('%s probabilities match their logarithms, far into both tails', (link) => {
  const scores = Matrix.from([
    [0.5, -1, 2],
    [-2000, -2001, -2600],
    [2000, 1999, -30],
    [-Infinity, 3, 0],
  ]);
  const logs = logProbabilities(scores, link).data;
  probabilities(scores, link).data.forEach((share, at) => expectNear(share, Math.exp(logs[at]), 1e-12));
});
