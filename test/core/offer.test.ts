import { describe, expect, test } from 'vitest';
import { loadIris } from '../../src/datasets/index.js';
import {
  BaggingClassifier,
  crossValPredict,
  GaussianNB,
  GridSearchCV,
  InputError,
  loadModel,
  OneVsRestClassifier,
  Pipeline,
  SGDClassifier,
  StandardScaler,
  SVC,
  VotingClassifier,
} from '../../src/index.js';
import { expectRefusal } from '../support/index.js';

const { X, y } = loadIris();

describe.each([
  [/SVC .* probability: true/, new SVC()],
  [/SGDClassifier .* loss: 'logLoss'/, new SGDClassifier()],
  [/VotingClassifier .* voting: 'soft'/, new VotingClassifier({ estimators: [new GaussianNB()] })],
])('probabilities that an option has turned off: %s', (message, estimator) => {
  test('asking for them names the option, also through a wrapper and after loading', () => {
    for (const pattern of [
      estimator.clone(),
      new Pipeline([new StandardScaler(), estimator]),
      new OneVsRestClassifier({ estimator }),
      new GridSearchCV({ estimator, paramGrid: {}, cv: 2 }),
    ]) {
      const model = loadModel(pattern.fit(X, y).toBytes());
      expectRefusal(() => model.predictProba(X), InputError, message);
      expectRefusal(() => model.predictLogProba(X), InputError, message);
      expect(() => crossValPredict(pattern, X, y, { method: 'predictProba' })).toThrow(InputError);
    }
  });

  test('an ensemble counts votes instead', () => {
    const shares = new BaggingClassifier({ estimator, nEstimators: 2 }).fit(X, y).predictProba(X);
    expect(shares.data.every((share) => Number.isInteger(2 * share))).toBe(true);
  });
});

test('a search that turns probabilities on has them', () => {
  const search = new GridSearchCV({ estimator: new SVC(), paramGrid: { probability: [true] }, cv: 2 }).fit(
    X,
    y,
  );
  expect(search.predictProba(X)).toEqual(search.bestEstimator.predictProba(X));
});
