import { noisyClasses, noisyLinear } from '../data/synthetic.js';
import { heldOutTable } from '../data/tables.js';
import { accuracy, r2 } from '../quality.js';

/** γ is given, since the peers have other defaults. */
const svc = (gamma) => ({
  settings: { estimator: 'SVC', options: { C: 1, gamma } },
  quality: accuracy,
  guests: ['libsvm-js'],
  slow: ['deepbox'],
});

const synthetic = (testRows) => () => noisyClasses({ rows: 5000, cols: 20, testRows });

export const svm = {
  svc: {
    about: 'a support vector classifier with the RBF kernel on 5000 x 20',
    task: 'fit',
    data: synthetic(2000),
    ...svc(0.05),
    headline: true,
  },
  'svc-letter': {
    about: 'the same on letter, 16,000 x 16 with 26 classes',
    task: 'fit',
    data: () => heldOutTable('letter.csv', 'letter'),
    ...svc(0.01),
  },
  'predict-svc': {
    about: 'a support vector classifier fitted on 5000 x 20, predicting 5000 rows at once',
    task: 'predictBatch',
    data: synthetic(5000),
    ...svc(0.05),
  },
  'one-row-svc': {
    about: 'a support vector classifier fitted on 5000 x 20, predicting one row per call',
    task: 'predictOneRow',
    data: synthetic(1000),
    ...svc(0.05),
    perTestRow: true,
  },
  svr: {
    about: 'support vector regression with the RBF kernel on 5000 x 20',
    task: 'fit',
    data: () => noisyLinear({ rows: 5000, cols: 20, testRows: 2000 }),
    settings: { estimator: 'SVR' },
    quality: r2,
    slow: ['deepbox'],
  },
  'linear-svc': {
    about: 'a linear support vector classifier on 100,000 x 50',
    task: 'fit',
    data: () => noisyClasses({ rows: 100_000, cols: 50 }),
    settings: { estimator: 'LinearSVC' },
    quality: accuracy,
    slow: ['deepbox'],
  },
};
