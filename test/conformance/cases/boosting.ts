import { HistGradientBoostingClassifier, HistGradientBoostingRegressor } from '../../../src/index.js';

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
];
