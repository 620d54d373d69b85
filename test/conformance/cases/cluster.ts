import { DBSCAN, KMeans, MiniBatchKMeans } from '../../../src/index.js';

const centroids = { kind: 'clusterer', weights: 'effect', sparse: true };

export default [
  { make: () => new KMeans({ nClusters: 3, nInit: 2 }), ...centroids },
  { make: () => new MiniBatchKMeans({ nClusters: 3, batchSize: 16 }), ...centroids },
  {
    make: () => new DBSCAN({ eps: 2.1, minSamples: 4 }),
    kind: 'clusterer',
    weights: 'effect',
    answer: (model) => Array.from(model.labels),
    fittedOnly: true,
  },
];
