import { correlatedLinear, noisyClasses, noisyLinear } from '../data/synthetic.js';
import { completeTable } from '../data/tables.js';
import { accuracy, lassoCost, logisticCost, r2 } from '../quality.js';

const C = 1;
const LASSO_ALPHA = 0.01;

const tallRegression = () => noisyLinear({ rows: 100_000, cols: 50, testRows: 2000 });
const tallClasses = () => noisyClasses({ rows: 50_000, cols: 50 });
const logistic = { estimator: 'LogisticRegression', options: { C } };

function unitPixels() {
  const { rows, cols, X, y } = completeTable('mnist_10k.csv.gz', 'label');
  return { rows, cols, X: X.map((pixel) => pixel / 255), y };
}

// On the rows scored by cost, thetaml keeps its defaults. scikit-learn's L-BFGS gets no limit to speak of on
// its steps, and the loosest power of ten as tolerance that brings its cost within about 1e-5 of the optimum.
export const linear = {
  ols: {
    about: 'least squares on 100,000 x 50',
    task: 'ols',
    data: tallRegression,
    quality: r2,
    headline: true,
  },
  'ols-rows': {
    about: 'as ols, but thetaml starts from number[][]; the others keep their own form',
    task: 'ols',
    data: tallRegression,
    settings: { nested: true },
    quality: r2,
  },
  'ols-housing': {
    about: 'least squares on the numeric, complete rows of California housing, scored on the same rows',
    task: 'ols',
    data: () => completeTable('california_housing.csv.gz', 'median_house_value'),
    quality: r2,
  },
  'ols-mnist': {
    about: 'rank-deficient least squares of the MNIST digit on its 784 pixels, scored on the same rows',
    task: 'ols',
    data: () => completeTable('mnist_10k.csv.gz', 'label'),
    quality: r2,
    onRequest: true,
    slow: ['peers'],
  },
  gd: {
    about: '100 epochs of batch gradient descent on 100,000 x 50',
    task: 'gd',
    data: tallRegression,
    settings: { epochs: 100, learningRate: 0.1 },
    quality: r2,
    headline: true,
  },
  logistic: {
    about: 'logistic regression on 50,000 x 50, both to a tolerance of 1e-4',
    task: 'fit',
    data: tallClasses,
    settings: { ...logistic, options: { C, tol: 1e-4 } },
    quality: accuracy,
    headline: true,
  },
  'logistic-defaults': {
    about: 'as logistic, each at its default tolerance: 1e-8 here, 1e-4 in scikit-learn',
    task: 'fit',
    data: tallClasses,
    settings: logistic,
    quality: accuracy,
  },
  'logistic-spambase': {
    about: 'logistic regression on unscaled spambase, 4601 x 57, solved to the optimum',
    task: 'solve',
    data: () => completeTable('spambase.csv', 'spam'),
    settings: { ...logistic, sklearnOptions: { tol: 1e-4, maxIter: 100_000 } },
    quality: logisticCost(C),
    guests: ['sklearn-newton'],
  },
  'logistic-mnist': {
    about:
      'multinomial logistic regression on MNIST, 10,000 x 784 with pixels in [0, 1], solved to the optimum',
    task: 'solve',
    data: unitPixels,
    settings: { ...logistic, sklearnOptions: { tol: 1e-5, maxIter: 100_000 } },
    quality: logisticCost(C),
    slow: ['peers', 'thetaml-js'],
  },
  lasso: {
    about: 'lasso on 10,000 x 500, with neighbouring columns correlated at 0.9',
    task: 'solve',
    data: () => correlatedLinear({ rows: 10_000, cols: 500, correlation: 0.9 }),
    settings: { estimator: 'Lasso', options: { alpha: LASSO_ALPHA } },
    quality: lassoCost(LASSO_ALPHA),
  },
  'one-row': {
    about: 'a linear model of 50 features, predicting one row per call',
    task: 'predictOneRow',
    data: () => noisyLinear({ rows: 1000, cols: 50, testRows: 20_000 }),
    settings: { estimator: 'LinearRegression' },
    quality: r2,
    perTestRow: true,
  },
  'one-row-logistic': {
    about: 'logistic regression on 50 features, predicting one row per call',
    task: 'predictOneRow',
    data: () => noisyClasses({ rows: 5000, cols: 50 }),
    settings: logistic,
    quality: accuracy,
    perTestRow: true,
  },
};
