import {
  AdaBoostClassifier,
  AdaBoostRegressor,
  BaggingClassifier,
  BaggingRegressor,
  ExtraTreesClassifier,
  ExtraTreesRegressor,
  RandomForestClassifier,
  RandomForestRegressor,
  Ridge,
} from '../../../src/index.js';

const ofTrees = (Class, options = {}) => ({
  make: () => new Class({ nEstimators: 5, ...options }),
  weights: 'effect',
  missing: true,
});

export default [
  ofTrees(RandomForestClassifier, { oobScore: true }),
  ofTrees(RandomForestRegressor),
  ofTrees(ExtraTreesClassifier),
  ofTrees(ExtraTreesRegressor),
  { ...ofTrees(AdaBoostClassifier), weights: 'repeat' },
  ofTrees(AdaBoostRegressor),
  ofTrees(BaggingClassifier),
  { ...ofTrees(BaggingClassifier, { maxFeatures: 3 }), name: 'over samples of the columns' },
  ofTrees(BaggingRegressor, { oobScore: true }),
  {
    name: 'of Ridge',
    make: () => new BaggingRegressor({ estimator: new Ridge(), nEstimators: 3 }),
    weights: 'effect',
    sparse: true,
  },
];
