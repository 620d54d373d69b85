export { MLPClassifier } from './mlp-classifier.js';
export { MLPRegressor } from './mlp-regressor.js';
export type { MLPOptions } from './options.js';
