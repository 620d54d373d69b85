// Every family. An estimator that its family's index exports is public, and `loadModel` knows it.
// The bundle keeps this order, in which families with like code lie close enough for gzip to find it.
export * from './neighbors/index.js';
export * from './text/index.js';
export * from './table/index.js';
export * from './cases/index.js';
export * from './preprocess/index.js';
export * from './select/index.js';
export * from './ensemble/index.js';
export * from './tree/index.js';
export * from './neural/index.js';
export * from './linear/index.js';
export * from './svm/index.js';
export * from './decomposition/index.js';
export * from './cluster/index.js';
export * from './bayes/index.js';
