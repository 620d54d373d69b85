import { KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors } from '../../../src/index.js';

const weights = 'refused';
const byCosine = { name: 'by the cosine', weights, sparse: true };
// To `kneighbors`, null is no bad table: it asks for the neighbours of the training rows.
const search = { kind: 'transformer', answer: (model, X) => model.kneighbors(X ?? []).distances };

export default [
  { make: () => new KNeighborsClassifier(), weights },
  { make: () => new KNeighborsClassifier({ metric: 'cosine', weights: 'distance' }), ...byCosine },
  { make: () => new KNeighborsRegressor({ p: 3, algorithm: 'kdTree' }), weights },
  { make: () => new NearestNeighbors(), weights, ...search },
  { make: () => new NearestNeighbors({ metric: 'cosine' }), ...byCosine, ...search },
];
