import { sum } from '../data/arrays.js';
import { unparsedTable } from '../data/tables.js';
import { accuracy } from '../quality.js';

/** @type {import('../quality.js').Quality} Over each model's answers for each copy of the rows, end to end. */
const outOfFoldAccuracy = {
  ...accuracy,
  score: ({ y }, { predicted }) =>
    sum(predicted.map((label, at) => Number(label === y[at % y.length]))) / predicted.length,
};

const wholeJob = (copies) => ({
  task: 'wholeJob',
  data: () => unparsedTable('adult.csv.gz', 'income'),
  settings: { target: 'income', positive: '>50K', copies },
  quality: outOfFoldAccuracy,
});

export const records = {
  'adult-job': {
    about: 'From the text of the adult census: read, vectorise, five-fold logistic regression and boosting',
    ...wholeJob(1),
  },
  'adult-job-10x': { about: 'The same, with every line ten times', ...wholeJob(10), onRequest: true },
};
