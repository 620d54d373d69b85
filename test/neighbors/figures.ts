import { range } from '../support/index.js';

export const X = range(30, (i) => [Math.sin(i), Math.cos(3 * i)]);
export const QUERIES = [
  [0.1, 0.2],
  [-0.7, 0.4],
];

/** What scikit-learn 1.9.1 answers for QUERIES, where row i has the class i % 3 and the target i. */
export const FIGURES = [
  {
    options: {},
    shares: [
      [0.6, 0.4, 0],
      [0.2, 0.4, 0.4],
    ],
    means: [10.6, 13.2],
  },
  {
    options: { weights: 'distance', p: 1 },
    shares: [
      [0.311960515299, 0.688039484701, 0],
      [0.117833018338, 0.359973994982, 0.522192986681],
    ],
    means: [11.762523867632, 16.893595256603],
  },
  {
    options: { weights: 'distance', p: 3 },
    shares: [
      [0.53934828257, 0.46065171743, 0],
      [0.132669286429, 0.360789844649, 0.506540868922],
    ],
    means: [10.839111380737, 16.426609347088],
  },
  {
    options: { weights: 'distance', metric: 'cosine' },
    shares: [
      [0.555318370002, 0.219317377228, 0.22536425277],
      [0, 0.232717557451, 0.767282442549],
    ],
    means: [16.287217634193, 18.180238207197],
  },
];
