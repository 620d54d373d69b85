import { Perceptron, SGDClassifier, SGDRegressor } from '../../../src/index.js';

const shared = { weights: 'effect', sparse: true, rounding: 'feeds back' };

export default [
  { make: () => new SGDRegressor(), ...shared },
  { make: () => new SGDClassifier(), ...shared },
  {
    name: 'averaged, with probabilities',
    make: () => new SGDClassifier({ loss: 'logLoss', penalty: 'elasticnet', alpha: 0.01, average: true }),
    ...shared,
  },
  { make: () => new Perceptron(), ...shared },
];
