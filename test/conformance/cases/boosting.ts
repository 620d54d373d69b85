import {
  DecisionTreeClassifier,
  LogisticRegression,
  Ridge,
  VotingClassifier,
  VotingRegressor,
  HistGradientBoostingClassifier,
  HistGradientBoostingRegressor,
} from '../../../src/index.js';

const small = { maxIter: 6, learningRate: 0.4, minSamplesLeaf: 4, maxLeafNodes: 6 };

export default [
  { make: () => new HistGradientBoostingClassifier(small), weights: 'effect', missing: true },
  { make: () => new HistGradientBoostingRegressor(small), weights: 'effect', missing: true },
  {
    name: 'with categories and early stopping',
    make: () =>
      new HistGradientBoostingRegressor({ ...small, categoricalFeatures: [1, 2], earlyStopping: true }),
    weights: 'effect',
    missing: true,
  },
  {
    name: 'hard',
    make: () =>
      new VotingClassifier({
        estimators: [1, 2, 3].map((maxDepth) => new DecisionTreeClassifier({ maxDepth })),
      }),
    weights: 'effect',
    missing: true,
  },
  {
    name: 'soft',
    make: () =>
      new VotingClassifier({
        estimators: [new LogisticRegression(), new DecisionTreeClassifier()],
        voting: 'soft',
        weights: [2, 1],
      }),
    weights: 'effect',
  },
  {
    make: () => new VotingRegressor({ estimators: [new Ridge(), new Ridge({ alpha: 50 })] }),
    weights: 'repeat',
    sparse: true,
  },
];
