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
