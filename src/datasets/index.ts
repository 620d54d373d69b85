/** @module thetaml/datasets */
export { loadDiabetes } from './diabetes.js';
export { makeRegression, type MakeRegressionOptions } from './make-regression.js';
export { loadIris } from './iris.js';
export { loadPenguins, type Penguin } from './penguins.js';
export { makeBlobs, type MakeBlobsOptions } from './make-blobs.js';
export { makeClassification, type MakeClassificationOptions } from './make-classification.js';
export { makeCircles, makeMoons, type MakeCirclesOptions, type MakeMoonsOptions } from './make-curves.js';
export type { LabelledRows } from './generated.js';
