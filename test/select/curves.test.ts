import { expect, test } from 'vitest';
import * as ml from '../../src/index.js';
import { expectNear, expectRefusal, range } from '../support/index.js';
import { target, X } from './table.js';

const { InputError, learningCurve, Ridge, validationCurve } = ml;
const cv = new ml.KFold({ nSplits: 2 });

test('a learning curve has the scores of scikit-learn', async () => {
  const curve = await ml.learningCurveAsync(new Ridge(), X, target, {
    cv,
    trainSizes: [1, 0.5, 15],
    shuffle: false,
  });
  expect([...curve.trainSizes]).toEqual([15, 30]);
  expectNear(curve.trainScores, [0.592519769, 0.700248543, 0.635047769, 0.651350249], 1e-8);
  expectNear(curve.testScores, [0.388352263, 0.53033817, 0.633964417, 0.606645154], 1e-8);
});

test('the small sizes of a sorted file hold every class, in proportion', () => {
  const y = range(60, (i) => (i < 54 ? 'common' : 'rare'));
  const scoring = (_, __, labels) => labels.filter((label) => label === 'rare').length;
  const { trainScores } = learningCurve(new ml.LogisticRegression(), X, y, {
    cv: 2,
    trainSizes: [2, 20, 30],
    scoring,
  });
  expect([...trainScores.data]).toEqual([1, 1, 2, 2, 3, 3]);
});

test('a validation curve has the scores of scikit-learn, for an option at any depth', async () => {
  const paramRange = [1, 30];
  for (const curve of [
    validationCurve(new Ridge(), X, target, { cv, paramName: 'alpha', paramRange }),
    await ml.validationCurveAsync(new ml.Pipeline([new ml.VarianceThreshold(), new Ridge()]), X, target, {
      cv,
      paramName: 'Ridge.alpha',
      paramRange,
    }),
  ]) {
    expect(curve.paramRange).toEqual(paramRange);
    expectNear(curve.trainScores, [0.635047769, 0.651350249, 0.336108264, 0.377171837], 1e-8);
    expectNear(curve.testScores, [0.633964417, 0.606645154, 0.340076409, 0.322038095], 1e-8);
  }
});

test.each([
  [() => learningCurve(new Ridge(), X, target, { trainSizes: [49] }), /48 at most/],
  [() => learningCurve(new Ridge(), X, target, { trainSizes: [1.5] }), /trainSizes/],
  [() => validationCurve(new Ridge(), X, target, {}), /paramName/],
  [() => validationCurve(new Ridge(), X, target, { paramName: 'alpha', paramRange: [-1] }), /alpha must be/],
])('a bad curve is refused: %#', (action, pattern) => expectRefusal(action, InputError, pattern));
