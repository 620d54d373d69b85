import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  CountVectorizer,
  InputError,
  loadModel,
  LogisticRegression,
  Pipeline,
  TfidfVectorizer,
} from '../../src/index.js';
import { expectNear, expectRefusal, range } from '../support/index.js';

const DOCUMENTS = ['red red red fish', 'blue fish', 'one fish two fish', 'blue moon'];
const namesWith = (options) => new CountVectorizer(options).fit(DOCUMENTS).featureNamesOut();

test('counts are those of a naive tally, from fitTransform and from transform', async () => {
  const words = fc.array(fc.stringMatching(/^[a-i]{2}$/), { minLength: 1, maxLength: 150, size: 'max' });
  await fc.assert(
    fc.property(fc.array(words, { minLength: 1 }), fc.boolean(), (lists, binary) => {
      const terms = [...new Set(lists.flat())].sort();
      const count = (list, term) => Math.min(list.filter((word) => word === term).length, binary ? 1 : 999);
      const documents = lists.map((list) => list.join(' '));
      const model = new CountVectorizer({ binary });
      const table = model.fitTransform(documents);
      expect(model.featureNamesOut()).toEqual(terms);
      expect(table.toDense().toArray()).toEqual(lists.map((list) => terms.map((term) => count(list, term))));
      expect(model.transform(documents)).toEqual(table);
    }),
    { numRuns: 30 },
  );
});

test('minDf and maxDf are counts or shares of the documents', () => {
  expect(namesWith({ minDf: 2 })).toEqual(['blue', 'fish']);
  expect(namesWith({ minDf: 0.51 })).toEqual(['fish']);
  expect(namesWith({ minDf: 0.5, maxDf: 0.74 })).toEqual(['blue']);
  expect(namesWith({ maxDf: { count: 1 } })).toEqual(['moon', 'one', 'red', 'two']);
  expect(new CountVectorizer({ minDf: 2 }).fitTransform(DOCUMENTS).data).toEqual(
    Float64Array.of(1, 1, 1, 2, 1),
  );
});

test('maxFeatures keeps the most frequent terms, and of equals the first', () => {
  expect(namesWith({ maxFeatures: 2 })).toEqual(['fish', 'red']);
  expect(namesWith({ maxFeatures: 5 })).toEqual(['blue', 'fish', 'moon', 'one', 'red']);
  expect(namesWith({ maxFeatures: 2, binary: true })).toEqual(['blue', 'fish']);
});

test('a given vocabulary sets the columns, even for terms that never occur', () => {
  const model = new TfidfVectorizer({ vocabulary: ['Red', 'absent', 'fish'], smoothIdf: false, minDf: 3 });
  const table = model.fitTransform(DOCUMENTS);
  expect([...model.vocabulary].flat()).toEqual(['red', 0, 'absent', 1, 'fish', 2]);
  expectNear(model.idf, [1 + Math.log(4), 1 + Math.log(4), 1 + Math.log(4 / 3)], 1e-15);
  expect(model.inverseTransform(table)).toEqual([['red', 'fish'], ['fish'], ['fish'], []]);
  expect(model.inverseTransform([[0, 2, 0]])).toEqual([['absent']]);
  expectRefusal(() => model.inverseTransform([[1]]), InputError, /1 column.*3/);
});

test('tf-idf follows its formula under each option', () => {
  const row = (options) => new TfidfVectorizer(options).fit(DOCUMENTS).transform([DOCUMENTS[0], '']).data;
  const [fish, red] = [1 + Math.log(5 / 4), 1 + Math.log(5 / 2)];
  const length = Math.hypot(fish, 3 * red);
  expectNear(row({}), [fish / length, (3 * red) / length], 1e-15);
  expectNear(row({ norm: null, sublinearTf: true }), [fish, (1 + Math.log(3)) * red], 1e-15);
  expectNear(row({ norm: 'l1', useIdf: false }), [0.25, 0.75], 1e-15);
});

test('the names of built-in properties are words like any other, and a refit forgets them', () => {
  const model = loadModel(JSON.stringify(new CountVectorizer().fit(['__proto__ constructor'])));
  expect(model.transform(['__proto__ toString']).toDense().toArray()).toEqual([[1, 0]]);
  expect(model.fit(['other']).transform(['__proto__ other other']).toDense().toArray()).toEqual([[2]]);
});

test('bad documents and an empty vocabulary are refused', () => {
  const fit = (X, options) => () => new CountVectorizer(options).fit(X);
  expectRefusal(fit('one text'), InputError, /\[text\]/);
  expectRefusal(fit([]), InputError, /one or more/);
  expectRefusal(fit(['fine', null]), InputError, /row 1 is null/);
  expectRefusal(fit(['a', '!']), InputError, /vocabulary is empty/);
  expectRefusal(fit(DOCUMENTS, { minDf: 4 }), InputError, /vocabulary is empty.*minDf/);
});

test('a pipeline reads its training documents once', () => {
  let calls = 0;
  const tokenizer = (text) => (calls++, text.split(' '));
  const model = new Pipeline([new TfidfVectorizer({ tokenizer }), new LogisticRegression({ C: 100 })]);
  model.fit(DOCUMENTS, ['a', 'b', 'a', 'b']);
  expect(calls).toBe(4);
  expect(model.predict(['blue', 'red'])).toEqual(['b', 'a']);
});

test('100,000 documents of 100,000 words stay sparse, and overlapping calls do not disturb each other', async () => {
  const documents = range(100_000, (i) => `w${i} w${(7 * i + 1) % 100_000} w${i}`);
  const model = new CountVectorizer();
  const table = model.fitTransform(documents);
  expect([table.rows, table.cols, table.data.length]).toEqual([100_000, 100_000, 200_000]);
  const [again] = await Promise.all([
    model.transformAsync(documents),
    model.transformAsync(documents.slice(9)),
  ]);
  for (const part of ['data', 'indices']) expect(again[part].join()).toBe(table[part].join());
});
