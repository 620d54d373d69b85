import { describe, expect, test } from 'vitest';
import {
  crossValScore,
  GridSearchCV,
  GroupKFold,
  KNeighborsClassifier,
  OneVsRestClassifier,
  Pipeline,
  SequentialFeatureSelector,
  StandardScaler,
  VotingClassifier,
} from '../../src/index.js';
import { range } from '../support/index.js';

// The rows of a group are copies of each other.
const groups = range(48, (i) => i % 8);
const X = groups.map((group) => [group, group]);
const y = groups.map((_, i) => Number(i < 24));

describe.each([
  ['a search', (options) => [new GridSearchCV({ ...options, paramGrid: { nNeighbors: [1] } })]],
  [
    'a selector',
    (options) => [new SequentialFeatureSelector({ ...options, nFeaturesToSelect: 1 }), options.estimator],
  ],
])('groups reach %s inside a pipeline', (_, stepsOf) => {
  /** A pipeline, and for each inner fold whether a test row was also among those trained on. */
  function watched(cv = 2) {
    const leaks = [];
    const scoring = (model, rows) => {
      leaks.push(model.kneighbors(rows).distances.data.includes(0));
      return 0;
    };
    const estimator = new KNeighborsClassifier({ nNeighbors: 1 });
    return [new Pipeline([new StandardScaler(), ...stepsOf({ estimator, scoring, cv })]), leaks];
  }
  const cv = 2;

  test.each([
    ['fit', (model) => model.fit(X, y, { groups })],
    ['fitAsync', (model) => model.fitAsync(X, y, { groups })],
    ['cross-validation', (model) => crossValScore(model, X, y, { groups, cv })],
    ['a search', (estimator) => new GridSearchCV({ estimator, paramGrid: {}, cv }).fit(X, y, { groups })],
    ['a vote', (model) => crossValScore(new VotingClassifier({ estimators: [model] }), X, y, { groups, cv })],
    [
      'one-vs-rest',
      (estimator) => crossValScore(new OneVsRestClassifier({ estimator }), X, y, { groups, cv }),
    ],
  ])('from %s', async (_, run) => {
    for (const inner of [2, new GroupKFold({ nSplits: 2 })]) {
      const [model, leaks] = watched(inner);
      await run(model);
      expect(new Set(leaks)).toEqual(new Set([false]));
    }
  });

  test('without them, copies of a row fall on both sides', () => {
    const [model, leaks] = watched();
    model.fit(X, y);
    expect(leaks).toContain(true);
  });
});
