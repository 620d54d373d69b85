import { expect, test } from 'vitest';
import {
  DecisionTreeRegressor,
  InputError,
  LinearRegression,
  LogisticRegression,
  Pipeline,
  PolynomialFeatures,
  Ridge,
  StandardScaler,
  TableVectorizer,
  VarianceThreshold,
} from '../../src/index.js';
import { expectNear, expectRefusal, range } from '../support/index.js';

const X = range(30, (i) => ({ same: 1, rooms: i % 5, age: i % 7 }));
const prices = X.map(({ rooms, age }) => 3 * rooms - age + 2 * rooms * age);
const after = (...steps) => new Pipeline([new TableVectorizer({ scale: false }), ...steps]);

test('names follow the columns through every step, nested or not', () => {
  const products = new PolynomialFeatures({ interactionOnly: true, includeBias: false });
  const named = after(new VarianceThreshold(), new Pipeline([products, new LinearRegression()]))
    .fit(X, prices)
    .namedCoef();
  expect(Object.keys(named)).toEqual(['rooms', 'age', 'rooms age']);
  expectNear(Object.values(named), [3, -1, 2], 1e-9);
});

test('a label picks the coefficients that favour its class', () => {
  const two = after(new LogisticRegression()).fit(
    X,
    X.map(({ rooms }) => rooms > 2),
  );
  expect(two.namedCoef().rooms).toBeGreaterThan(1);
  expect(two.namedCoef(true)).toEqual(two.namedCoef());
  expect(two.namedCoef(false).rooms).toBe(-two.namedCoef().rooms);
  const three = after(new LogisticRegression()).fit(
    X,
    X.map(({ rooms }) => 'aabcc'[rooms]),
  );
  expect(Object.values(three.namedCoef('c'))).toEqual([...three.steps[1].coef.row(2)]);
  expectRefusal(() => three.namedCoef(), InputError, /one of the classes, such as "a"/);
});

test('importances come largest first', () => {
  const model = after(new DecisionTreeRegressor()).fit(
    X,
    X.map(({ age }) => age),
  );
  expect(Object.entries(model.namedImportances())).toEqual([
    ['age', 1],
    ['same', 0],
    ['rooms', 0],
  ]);
  expectRefusal(() => model.namedCoef(), InputError, /permutationImportance/);
});

test('two columns of one name both keep their value', () => {
  const model = after(new Ridge()).fit(
    range(6, (i) => ({ a: 'bc'[i % 2], a_b: i })),
    range(6),
  );
  expect(Object.keys(model.namedCoef())).toEqual(['a_b', 'a_c', 'a_b#2']);
});

test('records given straight to an estimator get the pipeline to write', () => {
  const shows = (model, steps) =>
    expect(() => model.fit(X, prices)).toThrow(`new Pipeline([new TableVectorizer(), ${steps}])`);
  shows(new Ridge(), 'new Ridge()');
  shows(new Pipeline([new StandardScaler(), new Ridge({ alpha: 2 })]), 'new StandardScaler(), new Ridge(…)');
  expectRefusal(() => new Ridge().fit([[1], [2]], [1, 2]).predict(X), InputError, /TableVectorizer/);
});
