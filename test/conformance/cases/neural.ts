import { MLPClassifier, MLPRegressor } from '../../../src/index.js';

const small = { hiddenLayerSizes: [8], maxIter: 25, learningRateInit: 0.03, batchSize: 32 };
const shared = { weights: 'effect', rounding: 'feeds back' };

export default [
  { make: () => new MLPClassifier(small), ...shared },
  {
    name: 'by L-BFGS',
    make: () => new MLPClassifier({ ...small, solver: 'lbfgs', activation: 'tanh' }),
    ...shared,
  },
  { make: () => new MLPRegressor(small), ...shared },
  {
    name: 'by SGD, stopping early',
    make: () => new MLPRegressor({ ...small, solver: 'sgd', learningRateInit: 0.01, earlyStopping: true }),
    ...shared,
  },
];
