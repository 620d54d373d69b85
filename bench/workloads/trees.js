import { noisyClasses } from '../data/synthetic.js';
import { heldOutTable } from '../data/tables.js';
import { accuracy, r2 } from '../quality.js';

const LIGHTGBM = ['lightgbm-1t', 'lightgbm-mt'];
const SKLEARNEX = ['sklearnex-1t', 'sklearnex-mt'];

const tree = (kind = 'Classifier') => ({ estimator: `DecisionTree${kind}` });

const forest = (nEstimators, kind = 'Classifier') => ({
  estimator: `RandomForest${kind}`,
  options: { nEstimators },
});

const boosting = (maxIter, kind = 'Classifier') => ({
  estimator: `HistGradientBoosting${kind}`,
  options: {
    maxIter,
    maxLeafNodes: 31,
    learningRate: 0.1,
    maxBins: 255,
    minSamplesLeaf: 20,
    earlyStopping: false,
  },
});

const synthetic = (rows, testRows) => ({
  data: () => noisyClasses({ rows, cols: 20, testRows }),
  quality: accuracy,
});

export const trees = {
  tree: {
    about: 'a full tree on 50,000 x 20',
    task: 'fit',
    ...synthetic(50_000),
    settings: tree(),
    headline: true,
    slow: ['mljs'],
  },
  forest: {
    about: 'a random forest of 100 trees on 20,000 x 20',
    task: 'fit',
    ...synthetic(20_000),
    settings: forest(100),
    headline: true,
    guests: SKLEARNEX,
    slow: ['mljs'],
  },
  adaboost: {
    about: '100 boosted stumps on 20,000 x 20',
    task: 'fit',
    ...synthetic(20_000),
    settings: { estimator: 'AdaBoostClassifier', options: { nEstimators: 100 } },
    headline: true,
  },
  histgb: {
    about: '100 rounds of histogram boosting with 31 leaves on 100,000 x 20',
    task: 'fit',
    ...synthetic(100_000),
    settings: boosting(100),
    headline: true,
    guests: LIGHTGBM,
  },
  'predict-forest': {
    about: 'a forest of 100 trees grown on 10,000 x 20, predicting 50,000 rows at once',
    task: 'predictBatch',
    ...synthetic(10_000, 50_000),
    settings: forest(100),
    slow: ['peers'],
  },
  'predict-histgb': {
    about: '100 boosted trees of 31 leaves, predicting 50,000 rows at once',
    task: 'predictBatch',
    ...synthetic(10_000, 50_000),
    settings: boosting(100),
    guests: LIGHTGBM,
  },
  'one-row-forest': {
    about: 'a forest of 100 trees grown on 10,000 x 20, predicting one row per call',
    task: 'predictOneRow',
    ...synthetic(10_000, 1000),
    settings: forest(100),
    perTestRow: true,
    slow: ['peers', 'sklearn-mt'],
  },
};

/** The rows tree-NAME, forest-NAME and histgb-NAME, run on request, for one set of data. */
function treeRows(
  name,
  { about, kind, treeCount, rounds, forestGuests = SKLEARNEX, slowForest = [], ...common },
) {
  const row = (model, settings, guests, slow) => ({
    about: `${model} on ${about}`,
    task: 'fit',
    settings,
    onRequest: true,
    guests,
    slow: ['peers', 'thetaml-js', ...slow],
    ...common,
  });
  return {
    // scikit-learn grows a single tree on one thread, however many it is given.
    [`tree-${name}`]: row('a full tree', tree(kind), [], ['sklearn-mt']),
    [`forest-${name}`]: row(
      `a forest of ${treeCount} trees`,
      forest(treeCount, kind),
      forestGuests,
      slowForest,
    ),
    [`histgb-${name}`]: row(`${rounds} rounds of histogram boosting`, boosting(rounds, kind), LIGHTGBM, []),
  };
}

export const tables = {
  ...treeRows('letter', {
    about: 'letter, 16,000 x 16 with 26 classes',
    data: () => heldOutTable('letter.csv', 'letter'),
    quality: accuracy,
    treeCount: 100,
    rounds: 30,
  }),
  ...treeRows('mnist', {
    about: 'MNIST, 8000 x 784 with 10 classes',
    data: () => heldOutTable('mnist_10k.csv.gz', 'label'),
    quality: accuracy,
    treeCount: 100,
    rounds: 10,
  }),
  ...treeRows('housing', {
    about: 'California housing, 16,512 x 8 with missing values',
    data: () => heldOutTable('california_housing.csv.gz', 'median_house_value'),
    quality: r2,
    kind: 'Regressor',
    treeCount: 50,
    rounds: 100,
    forestGuests: [],
  }),
};

export const million = treeRows('million', {
  about: '1,000,000 x 20',
  ...synthetic(1_000_000),
  treeCount: 8,
  rounds: 100,
  slowForest: ['sklearn-1t', 'sklearnex-1t'],
  memory: true,
});
