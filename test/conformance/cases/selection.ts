import {
  GridSearchCV,
  LogisticRegression,
  Pipeline,
  RandomizedSearchCV,
  Ridge,
  SelectKBest,
  SequentialFeatureSelector,
  StandardScaler,
  VarianceThreshold,
} from '../../../src/index.js';

export default [
  {
    make: () =>
      new GridSearchCV({
        estimator: new Pipeline([new StandardScaler(), new LogisticRegression()]),
        paramGrid: { LogisticRegression: { C: [0.1, 10] } },
        cv: 2,
      }),
    weights: 'effect',
  },
  {
    make: () =>
      new RandomizedSearchCV({
        estimator: new Ridge(),
        paramDistributions: { alpha: { distribution: 'logUniform', low: 0.1, high: 100 } },
        nIter: 2,
        cv: 2,
      }),
    weights: 'effect',
    sparse: true,
  },
  { make: () => new VarianceThreshold({ threshold: 4 }), weights: 'refused', missing: true, sparse: true },
  { make: () => new SelectKBest({ k: 2 }), weights: 'refused', sparse: true },
  {
    make: () =>
      new SequentialFeatureSelector({
        estimator: new Ridge(),
        nFeaturesToSelect: 3,
        cv: 2,
        randomState: 0,
      }),
    weights: 'effect',
    sparse: true,
  },
];
