import { noisyClasses } from '../data/synthetic.js';
import { accuracy } from '../quality.js';

const logSpace = (low, high, count) =>
  Array.from({ length: count }, (_, i) => 10 ** (low + ((high - low) * i) / (count - 1)));
const counting = (first, count) => Array.from({ length: count }, (_, i) => first + i);

/** Both libraries take the same five stratified folds, and refit the winner. The target is 10x scikit-learn. */
const grid = (about, estimator, paramGrid) => ({
  about: `a grid of 100 ${about} on 150 x 4, with five folds`,
  task: 'gridSearch',
  data: () => noisyClasses({ rows: 150, cols: 4 }),
  settings: { estimator, paramGrid },
  quality: accuracy,
});

export const selection = {
  grid: grid('logistic regressions', 'LogisticRegression', { C: logSpace(-3, 3, 100) }),
  'grid-tree': grid('decision trees', 'DecisionTreeClassifier', {
    maxDepth: counting(1, 10),
    minSamplesLeaf: counting(1, 10),
  }),
};
