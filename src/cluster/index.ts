export { DBSCAN, type DBSCANOptions } from './dbscan.js';
export { KMeans, type KMeansOptions } from './k-means.js';
export { MiniBatchKMeans, type MiniBatchKMeansOptions } from './mini-batch-k-means.js';
