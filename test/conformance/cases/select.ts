import {
  LogisticRegression,
  MinMaxScaler,
  OneVsRestClassifier,
  Pipeline,
  PolynomialFeatures,
  Ridge,
  StandardScaler,
} from '../../../src/index.js';

export default [
  {
    name: 'to a regressor',
    make: () => new Pipeline([new PolynomialFeatures(), new StandardScaler(), new Ridge()]),
    weights: 'repeat',
  },
  {
    name: 'of transformers',
    make: () => new Pipeline([new MinMaxScaler(), new StandardScaler()]),
    weights: 'repeat',
    missing: true,
  },
  {
    name: 'of regressors',
    make: () => new OneVsRestClassifier({ estimator: new Ridge() }),
    weights: 'repeat',
    sparse: true,
  },
  {
    name: 'to a classifier',
    make: () => new Pipeline([new StandardScaler(), new LogisticRegression()]),
    weights: 'repeat',
  },
  {
    make: () => new OneVsRestClassifier({ estimator: new LogisticRegression() }),
    weights: 'repeat',
    sparse: true,
  },
];
