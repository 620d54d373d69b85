export { OneVsRestClassifier, type OneVsRestOptions } from './one-vs-rest.js';
export { Pipeline, type PipelineOptions } from './pipeline.js';
export { trainTestSplit, type Split, type TrainTestSplitOptions } from './train-test-split.js';
