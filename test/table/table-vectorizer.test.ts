import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  CountVectorizer,
  CsrMatrix,
  DecisionTreeClassifier,
  InputError,
  loadModel,
  Matrix,
  MinMaxScaler,
  OneHotEncoder,
  OrdinalEncoder,
  Pipeline,
  SimpleImputer,
  StandardScaler,
  TableVectorizer,
} from '../../src/index.js';
import { expectNear, expectRefusal, flat, onBothBackends, range } from '../support/index.js';

const recordsOf = (key, cells) => cells.map((cell) => ({ [key]: cell }));
const kindOf = (key, cells) =>
  new TableVectorizer().fit(cells.map((cell, i) => ({ [key]: cell, n: i }))).kinds[key];
const reloaded = (model) => loadModel(JSON.stringify(model));

onBothBackends('numbers', () => {
  test('a table equals the imputer and the scaler beside the encoder', async () => {
    const row = fc.record({
      size: fc.option(fc.integer({ min: -50, max: 50 })),
      town: fc.constantFrom('a', 'b', null),
    });
    const equals = fc.property(fc.array(row, { minLength: 1, maxLength: 90, size: 'max' }), (rows) => {
      const X = [{ size: 1, town: 'a' }, ...rows];
      const sizes = new Pipeline([new SimpleImputer(), new StandardScaler()]).fitTransform(
        X.map(({ size }) => [size]),
      );
      const towns = new OneHotEncoder().fitTransform(X.map(({ town }) => [town]));
      const expected = X.map((_, i) => [...sizes.row(i), ...towns.row(i)]);
      expectNear(new TableVectorizer().fitTransform(X), expected, 1e-12);
      expectNear(new TableVectorizer({ sparseOutput: true }).fitTransform(X).toDense(), expected, 1e-12);
    });
    await fc.assert(equals, { numRuns: 30 });
  });

  test('tiny, huge and offset columns are scaled like any other, and a constant is 0', () => {
    const X = [-1, 1].map((sign) => ({
      tiny: sign * 1e-200,
      huge: sign * 1e200,
      offset: 1e15 + sign,
      same: 0.1,
    }));
    expectNear(new TableVectorizer().fitTransform(X), [-1, -1, -1, 0, 1, 1, 1, 0], 1e-12);
    expect(flat(new TableVectorizer().fitTransform([{ only: 7 }]))).toEqual([0]);
  });

  test('scale and impute can each be turned off', () => {
    const made = (options) =>
      flat(new TableVectorizer(options).fitTransform(recordsOf('size', [1, null, 5])));
    expect(made({ scale: false })).toEqual([1, 3, 5]);
    expect(made({ impute: false })).toEqual([-1, NaN, 1]);
  });
});

describe('the choice for a key', () => {
  test.each([
    ['size', ['1.5', '2', ''], 'number'],
    ['paid', [true, 'false', null], 'boolean'],
    ['when', ['2026-03-31', new Date(0)], 'date'],
    ['area', ['01234', '20095', '20095'], 'category'],
    ['postcode', ['10115', '20095', '20095'], 'category'],
    ['grade', [1, 2, 'absent', 1], 'category'],
    ['storeId', range(40, (i) => i % 4), 'category'],
    ['PassengerId', range(40), 'drop'],
    ['name', range(40, (i) => `person ${i}`), 'drop'],
    ['note', ['it came late and broken', 'I would buy it again'], 'drop'],
    ['colour', ['red', 'green', 'blue'], 'category'],
    ['unused', [null, ''], 'empty'],
  ])('%s', (key, cells, kind) => {
    expect(kindOf(key, cells)).toBe(kind);
  });

  test('a stray word among numbers is refused, unless the key is said to hold categories', () => {
    const X = recordsOf(
      'size',
      range(30, (i) => (i === 4 ? 'n/a' : i)),
    );
    expectRefusal(
      () => new TableVectorizer().fit(X),
      InputError,
      /row 4, key "size".*n\/a.*'category' in columns/,
    );
    expect(new TableVectorizer({ columns: { size: 'category' } }).fitTransform(X).cols).toBe(30);
  });

  test('100,000 different strings give few columns, however often they repeat', () => {
    const X = range(300_000, (i) => ({ serial: `s${i}`, user: `u${i % 3 ? i % 100_000 : i % 600}` }));
    const vectorizer = new TableVectorizer().fit(X);
    expect(vectorizer.dropped).toEqual(['serial']);
    expect(vectorizer.featureNamesOut()).toHaveLength(64);
  });

  test('rare categories share a column, and an unseen one has none', () => {
    const vectorizer = new TableVectorizer().fit(
      recordsOf(
        'town',
        range(500, (i) => ['x', 'y'][i] ?? 'ab'[i % 2]),
      ),
    );
    expect(vectorizer.featureNamesOut()).toEqual(['town_a', 'town_b', 'town_infrequent']);
    expect(flat(vectorizer.transform(recordsOf('town', ['y', 'new'])))).toEqual([0, 0, 1, 0, 0, 0]);
  });

  test('a table with nothing to use is refused, and so is a choice for an absent key', () => {
    expectRefusal(() => new TableVectorizer().fit(recordsOf('id', range(30))), InputError, /Every key/);
    expectRefusal(
      () => new TableVectorizer({ columns: { sise: 'drop' } }).fit([{ size: 1 }]),
      InputError,
      /Did you mean "size"/,
    );
  });
});

test('a date is split in UTC, into as many parts as its times need', () => {
  const vectorizer = new TableVectorizer({ scale: false });
  expect(flat(vectorizer.fitTransform([{ at: '2024-02-29' }]))).toEqual([2024, 2, 29, 4]);
  expect(flat(vectorizer.fitTransform([{ at: '2024-01-01T00:30+01:00' }]))).toEqual([
    2023, 12, 31, 7, 23, 30,
  ]);
  expect(vectorizer.featureNamesOut().join()).toBe('at_year,at_month,at_day,at_weekday,at_hour,at_minute');
  expect(flat(vectorizer.transform([{ at: null }]))).toEqual([2023, 12, 31, 7, 23, 30]);
});

describe('later records', () => {
  const fitted = () =>
    reloaded(
      new TableVectorizer({ scale: false }).fit([
        { size: 1, zip: '01234', paid: true },
        { size: 3, zip: '20095', paid: false },
      ]),
    );

  test('are read by key and by the fitted type', () => {
    expect(flat(fitted().transform([{ other: [], paid: 'yes', zip: 20095, size: '4' }]))).toEqual([
      4, 0, 1, 0, 1,
    ]);
    expect(flat(fitted().transform([{ zip: '01234' }]))).toEqual([2, 1, 0, 0, 0]);
  });

  test('are refused for a misspelt key or an unreadable value', () => {
    expectRefusal(() => fitted().transform([{ Size: 1 }]), InputError, /"Size" but not "size"/);
    for (const size of ['big', Infinity, {}])
      expectRefusal(
        () => fitted().transform(range(300, (i) => ({ size: i === 299 ? size : 1 }))),
        InputError,
        /row 299, key "size"/,
      );
  });
});

describe('a transformer for one column', () => {
  test('gets text, numbers or cells, as it needs, and names its columns', () => {
    const X = [
      { review: 'good good fit', price: 10, size: 'L', rank: 'b' },
      { review: null, price: 30, size: 'S', rank: 'a' },
    ];
    const columns = {
      review: new CountVectorizer(),
      price: new MinMaxScaler(),
      size: new OrdinalEncoder({ categories: [['S', 'M', 'L']] }),
      rank: 'ordinal',
    };
    const vectorizer = reloaded(new TableVectorizer({ columns }).fit(X));
    expect(vectorizer.featureNamesOut()).toEqual(['review_fit', 'review_good', 'price', 'size', 'rank']);
    expect(vectorizer.transform(X).toArray()).toEqual([
      [1, 2, 0, 2, 1],
      [0, 0, 1, 0, 0],
    ]);
    expect(columns.review.isFitted).toBe(false);
  });

  test('has its errors tied to the key', () => {
    const vectorizer = new TableVectorizer({ columns: { review: new CountVectorizer() } });
    expectRefusal(() => vectorizer.fit([{ review: '' }]), InputError, /CountVectorizer.*"review"/);
  });

  test('a large table of words stays sparse, unless the next step needs it dense', () => {
    const X = range(4200, (i) => ({ review: `word${i} ${i % 2 ? 'good' : 'bad'}` }));
    const vectorizer = new TableVectorizer({ columns: { review: new CountVectorizer() } });
    expect(vectorizer.fitTransform(X.slice(0, 100))).toBeInstanceOf(Matrix);
    expect(vectorizer.fitTransform(X)).toBeInstanceOf(CsrMatrix);
    const stump = new DecisionTreeClassifier({ maxDepth: 1 });
    const model = new Pipeline([vectorizer, stump]).fit(
      X,
      range(4200, (i) => i % 2),
    );
    expect(model.predict([{ review: 'good' }, { review: 'bad' }])).toEqual([1, 0]);
  });
});
