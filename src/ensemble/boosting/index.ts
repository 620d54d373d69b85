export { HistGradientBoostingClassifier, type HistGradientBoostingClassifierOptions } from './classifier.js';
export type { RegressionLoss } from './losses.js';
export type { BoostingOptions } from './options.js';
export { HistGradientBoostingRegressor, type HistGradientBoostingRegressorOptions } from './regressor.js';
