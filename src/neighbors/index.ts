export type { MetricOptions } from '../distance/metric.js';
export { pairwiseDistances } from '../distance/pairwise.js';
export { KNeighborsClassifier } from './k-neighbors-classifier.js';
export { KNeighborsRegressor } from './k-neighbors-regressor.js';
export { NearestNeighbors } from './nearest-neighbors.js';
export type { KNeighborsOptions, NearestNeighborsOptions } from './options.js';
export type { Neighbors, RadiusNeighbors } from './queries.js';
