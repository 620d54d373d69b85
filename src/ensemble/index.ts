export { AdaBoostClassifier } from './adaboost/classifier.js';
export type { AdaBoostRegressorOptions } from './adaboost/r2.js';
export { AdaBoostRegressor } from './adaboost/regressor.js';
export type { AdaBoostOptions } from './adaboost/rounds.js';
export { BaggingClassifier } from './bagging/classifier.js';
export type { BaggingOptions } from './bagging/options.js';
export { BaggingRegressor } from './bagging/regressor.js';
export {
  HistGradientBoostingClassifier,
  type HistGradientBoostingClassifierOptions,
} from './boosting/classifier.js';
export type { RegressionLoss } from './boosting/losses.js';
export type { BoostingOptions } from './boosting/options.js';
export {
  HistGradientBoostingRegressor,
  type HistGradientBoostingRegressorOptions,
} from './boosting/regressor.js';
export { ExtraTreesClassifier, RandomForestClassifier } from './forest/classifiers.js';
export type { ForestClassifierOptions, ForestRegressorOptions } from './forest/options.js';
export { ExtraTreesRegressor, RandomForestRegressor } from './forest/regressors.js';
export { VotingClassifier, type VotingClassifierOptions } from './voting/classifier.js';
export type { VotingOptions } from './voting/voters.js';
export { VotingRegressor } from './voting/regressor.js';
