import { expect, test } from 'vitest';
import { CategoricalNB, CsrMatrix, InputError, loadModel, Matrix } from '../../src/index.js';
import { expectNear, expectRefusal, range } from '../support/index.js';

const X = [
  ['sun', 2],
  ['sun', 10],
  ['rain', 2],
  ['__proto__', null],
  ['rain', 10],
];
const y = ['go', 'go', 'go', 'stay', 'stay'];
const jointOf = (model, rows) => model.predictJointLogProba(rows).data.map(Math.exp);

test('each value has its smoothed share of those that its class has in the column', () => {
  const model = loadModel(JSON.stringify(new CategoricalNB().fit(X, y)));
  expect(model.categories).toEqual([
    ['__proto__', 'rain', 'sun'],
    [2, 10],
  ]);
  expect(model.categoryCount[1].toArray()).toEqual([
    [2, 1],
    [0, 1],
  ]);
  expectNear(jointOf(model, [['sun', 2]]), [0.6 * (3 / 6) * (3 / 5), 0.4 * (1 / 5) * (1 / 3)], 1e-14);
});

test('a missing or unseen value is skipped, as is a column that held none', () => {
  const model = new CategoricalNB().fit(
    X.map((row) => [...row, null]),
    y,
  );
  const rows = [
    ['snow', NaN, 'new'],
    [null, 3, null],
  ];
  expectNear(loadModel(model.toBytes()).predictProba(rows), [0.6, 0.4, 0.6, 0.4], 1e-15);
});

test('minCategories leaves room for values to come', () => {
  for (const minCategories of [5, [5, 1]])
    expectNear(
      jointOf(new CategoricalNB({ minCategories }).fit(X, y), [['sun', null]]),
      [1.8 / 8, 0.4 / 7],
      1e-14,
    );
  expectRefusal(() => new CategoricalNB({ minCategories: [5] }).fit(X, y), InputError, /minCategories/);
});

test('batches may bring new categories, and a row without weight brings none', () => {
  const model = new CategoricalNB().partialFit(X.slice(0, 2), y.slice(0, 2), { classes: y });
  model.partialFit([...X.slice(2), ['fog', 7]], [...y.slice(2), 'go'], { sampleWeight: [1, 1, 1, 0] });
  expect(model.toJSON()).toEqual(new CategoricalNB().fit(X, y).toJSON());
});

test('records are read by key', () => {
  const model = new CategoricalNB().fit(
    X.map(([sky, wind]) => ({ sky, wind })),
    y,
  );
  expect(model.featureNamesIn).toEqual(['sky', 'wind']);
  expect(model.predictProba([{ wind: 2, sky: 'sun' }])).toEqual(
    new CategoricalNB().fit(X, y).predictProba([X[0]]),
  );
});

test('a long table gives the same as rows, as a Matrix and as a CsrMatrix', () => {
  const [rows, labels] = [range(9000, (i) => [i % 3, i % 7]), range(9000, (i) => i % 3)];
  for (const form of [rows, Matrix.from(rows), CsrMatrix.from(rows)]) {
    const model = new CategoricalNB().fit(form, labels);
    expect(model.categoryCount[0].row(0)).toEqual(Float64Array.of(3000, 0, 0));
    expect(model.score(form, labels)).toBe(1);
  }
});

test('what is no category is refused with its place', () => {
  const model = new CategoricalNB().fit(X, y);
  expectRefusal(() => model.fit(X.with(3, ['sun', {}]), y), InputError, /row 3, column 1/);
  expectRefusal(() => model.predict([['sun', Infinity]]), InputError, /row 0, column 1/);
  expectRefusal(() => model.predict([['sun']]), InputError, /1 column.*2/);
});
