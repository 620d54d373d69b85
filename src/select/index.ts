export { OneVsRestClassifier, type OneVsRestOptions } from './one-vs-rest.js';
export { Pipeline, type PipelineOptions } from './pipeline.js';
export { trainTestSplit, type Split, type TrainTestSplitOptions } from './train-test-split.js';
export {
  crossValPredict,
  crossValPredictAsync,
  crossValScore,
  crossValScoreAsync,
  type CrossValPredictOptions,
} from './cross-validation.js';
export type { CrossValidation } from './folds.js';
export type { Scoring, ScoringName } from './scoring.js';
export {
  GroupKFold,
  KFold,
  StratifiedKFold,
  TimeSeriesSplit,
  type Fold,
  type Folds,
  type KFoldOptions,
  type TimeSeriesSplitOptions,
} from './splitters.js';
export type { ValidationOptions } from './validation.js';
export {
  learningCurve,
  learningCurveAsync,
  validationCurve,
  validationCurveAsync,
  type LearningCurve,
  type LearningCurveOptions,
  type ValidationCurve,
} from './curves.js';
export type { Distribution, ParamGrid } from './grid.js';
export {
  permutationImportance,
  permutationImportanceAsync,
  type Importances,
  type PermutationOptions,
} from './permutation-importance.js';
export type { SearchResult } from './search.js';
export {
  GridSearchCV,
  RandomizedSearchCV,
  type GridSearchOptions,
  type RandomizedSearchOptions,
} from './searches.js';
export { SelectKBest, type SelectKBestOptions } from './select-k-best.js';
export { SequentialFeatureSelector, type SequentialOptions } from './sequential-feature-selector.js';
export { VarianceThreshold, type VarianceThresholdOptions } from './variance-threshold.js';
