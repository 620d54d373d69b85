import Papa from 'papaparse';
import { noisyClasses } from '../data/synthetic.js';
import { readBytes } from '../data/tables.js';
import { accuracy } from '../quality.js';

/** The SMS messages, so many times over, as the bytes of a JSON list. The first copy is also the test set. */
function messages(copies) {
  const { data } = Papa.parse(String(readBytes('sms_spam.csv')), { header: true, skipEmptyLines: true });
  const repeated = Array(copies).fill(data).flat();
  const y = Float64Array.from(repeated, ({ label }) => Number(label === 'spam'));
  const documents = Buffer.from(JSON.stringify(repeated.map(({ text }) => text)));
  return { rows: y.length, cols: 1, documents, y, yTest: y.slice(0, data.length) };
}

const spamFilter = (task, vectorizer, copies) => ({
  task,
  data: () => messages(copies),
  settings: { vectorizer },
  quality: accuracy,
});

export const bayes = {
  'gaussian-nb': {
    about: 'Gaussian naive Bayes on 200,000 x 50: a fit, and a prediction for as many rows',
    task: 'fitAndPredict',
    data: () => noisyClasses({ rows: 200_000, cols: 50, testRows: 200_000 }),
    settings: { estimator: 'GaussianNB' },
    quality: accuracy,
    headline: true,
  },
  'spam-filter': {
    about: 'counting the words of the SMS messages, repeated 20 times, and fitting multinomial naive Bayes',
    ...spamFilter('fitText', 'CountVectorizer', 20),
  },
  'spam-filter-tfidf': {
    about: 'as spam-filter, with tf-idf',
    ...spamFilter('fitText', 'TfidfVectorizer', 20),
  },
  'one-message': {
    about: 'the spam filter, from a string to its label, one message per call',
    ...spamFilter('predictOneText', 'CountVectorizer', 1),
    perTestRow: true,
  },
};
