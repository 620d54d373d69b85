// What newcomers get wrong, and what they are told.
import { expect, test } from 'vitest';
import * as ml from '../src/index.js';
import { expectRefusal, range } from './support/index.js';

const X = range(30, (i) => [i, i % 3]);
const names = range(30, (i) => (i < 15 ? 'low' : 'high'));
const prices = range(30, (i) => i + 0.25);
const records = X.map(([size, rooms]) => ({ size, rooms }));
const onRecords = new ml.Pipeline([new ml.TableVectorizer(), new ml.Ridge()]).fit(records, prices);

test.each([
  ['records of another kind', () => onRecords.predict([{ body: 3 }]), /"body", and none.*"size"/],
  [
    'accuracy for a regressor',
    () => ml.crossValScore(onRecords, records, prices, { scoring: 'accuracy' }),
    /not for a regressor/,
  ],
  ['measurements for a classifier', () => new ml.SVC().fit(X, prices), /Use a regressor/],
  ['labels for a regressor', () => new ml.Ridge().fit(X, names), /use a classifier/],
  ['categories for numbers', () => new ml.Ridge().fit([['red'], ['blue']], [1, 2]), /use an encoder/],
  ['numbers as text', () => new ml.Ridge().fit([['1.5'], ['2']], [1, 2]), /Convert it to a number/],
  ['text for numbers', () => new ml.MultinomialNB().fit(names, names), /TfidfVectorizer first/],
  ['records for text', () => new ml.CountVectorizer().fit([{ text: 'hello' }]), /Pick the text/],
  ['records for a Matrix', () => ml.Matrix.from(records), /Use a TableVectorizer/],
  ['probabilities for labels', () => ml.accuracyScore(names, ml.Matrix.from(X)), /got a matrix/],
  ['a model for its labels', () => ml.silhouetteScore(X, new ml.KMeans().fit(X)), /got an estimator/],
  ['a forgotten await', () => ml.r2Score(prices, Promise.resolve(prices)), /not awaited/],
  ['a RegExp for its source', () => new ml.CountVectorizer({ tokenPattern: /\w+/ }), /got a RegExp/],
  ['a name for its file', () => ml.loadModel('models/spam.json'), /got its name/],
  ['an option of one letter', () => new ml.KNeighborsClassifier({ k: 3 }), /Its options are nNeighbors/],
  [
    'one value for a list',
    () => new ml.GridSearchCV({ estimator: new ml.SVC(), paramGrid: { C: 1 } }),
    /in an array/,
  ],
])('%s: the refusal says what to do', (_, mistake, cure) => {
  expectRefusal(mistake, ml.InputError, cure);
});

test('a record whose values are all missing still gets a prediction', () => {
  const [blank] = onRecords.predict([{ size: null, id: 7 }]);
  expect(onRecords.predict([{}])[0]).toBe(blank);
  expect(onRecords.predict([{ id: 7 }, records[0]])[0]).toBe(blank);
});

test('a few fractions are classes', () => {
  const stars = X.map(([, rooms]) => rooms + 0.5);
  expect(new ml.DecisionTreeClassifier().fit(X, stars).predict(X)).toEqual(stars);
});
