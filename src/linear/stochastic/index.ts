export { Perceptron, type PerceptronOptions } from './perceptron.js';
export { SGDClassifier, type SGDClassifierOptions } from './sgd-classifier.js';
export { SGDRegressor, type SGDRegressorOptions } from './sgd-regressor.js';
