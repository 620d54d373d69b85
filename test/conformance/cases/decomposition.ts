import { FastICA, FOBI, PCA, TruncatedSVD } from '../../../src/index.js';

export default [
  { make: () => new PCA({ nComponents: 3, whiten: true }), weights: 'refused' },
  {
    make: () => new PCA({ nComponents: 2, svdSolver: 'randomized' }),
    name: 'randomized',
    weights: 'refused',
  },
  { make: () => new TruncatedSVD({ nComponents: 3 }), weights: 'refused', sparse: true },
  { make: () => new FOBI(), weights: 'refused' },
  // These rows are Gaussian, so there are no sources to settle on, and rounding would grow over many steps.
  { make: () => new FastICA({ nComponents: 3, maxIter: 5 }), weights: 'refused' },
];
