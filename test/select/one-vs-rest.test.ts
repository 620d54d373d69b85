import { expect, test } from 'vitest';
import { loadIris } from '../../src/datasets/index.js';
import {
  InputError,
  LogisticRegression,
  OneVsRestClassifier,
  Ridge,
  StandardScaler,
} from '../../src/index.js';
import { expectNear, expectRefusal, flat, onBothBackends } from '../support/index.js';

const { X, y } = loadIris();
const over = (estimator) => new OneVsRestClassifier({ estimator });

/** A user's own estimator that answers with the column in which its class has its first row. */
function echo(methods) {
  let own;
  const answer = (make) => (table) => Array.from(table.column(own), make);
  return {
    fit: (_, labels) => (own = labels.indexOf(1)),
    clone: () => echo(methods),
    ...Object.fromEntries(
      Object.entries({ predict: () => 0, ...methods }).map(([name, make]) => [name, answer(make)]),
    ),
  };
}
const fitEcho = (methods) =>
  over(echo(methods)).fit(
    [
      [0, 0, 0],
      [0, 0, 0],
      [0, 0, 0],
    ],
    ['a', 'b', 'c'],
  );

onBothBackends('OneVsRestClassifier', () => {
  test('each class has the model that tells it from the rest', () => {
    const model = over(new LogisticRegression()).fit(X, y);
    const alone = model.classes.map((name) =>
      new LogisticRegression().fit(
        X,
        y.map((label) => label === name),
      ),
    );
    const columns = alone.map((member) => member.predictProba(X).column(1));
    const shares = X.map((_, i) =>
      columns.map((column) => column[i] / (columns[0][i] + columns[1][i] + columns[2][i])),
    );
    expectNear(model.predictProba(X), shares, 1e-12);
    expectNear(model.predictLogProba(X), flat(shares).map(Math.log), 1e-12);
    expectNear(model.decisionFunction(X).column(2), alone[2].decisionFunction(X), 1e-12);
  });

  test('two classes need one model, and get its answers', () => {
    const [rows, labels] = [X.slice(50), y.slice(50)];
    const [model, alone] = [over(new LogisticRegression()), new LogisticRegression()].map((each) =>
      each.fit(rows, labels),
    );
    expect(model.estimators).toHaveLength(1);
    for (const method of ['predict', 'predictProba', 'decisionFunction'])
      expect(model[method](rows)).toEqual(alone[method](rows));
  });
});

test('over a regressor the largest prediction wins, and there are no probabilities', () => {
  const model = over(new Ridge()).fit([[0], [1], [2], [3]], ['a', 'a', 'b', 'b']);
  expect(model.predict([[1.4], [1.6]])).toEqual(['a', 'b']);
  expect(['predictProba', 'decisionFunction'].filter((name) => name in model)).toEqual([]);
  expect(
    fitEcho({ predict: (value) => value }).predict([
      [1, 3, 2],
      [1, 1, 1],
    ]),
  ).toEqual(['b', 'a']);
});

test('where probabilities round to a tie, the decisions settle it', () => {
  const model = fitEcho({ decisionFunction: (z) => z, predictProba: (z) => [0, 1 / (1 + Math.exp(-z))] });
  const rows = [
    [50, 60, 0],
    [-900, -950, -800],
  ];
  expect(model.predict(rows)).toEqual(['b', 'c']);
  expectNear(model.predictProba(rows).row(1), [1 / 3, 1 / 3, 1 / 3], 1e-15);
});

test('progress counts the classes', () => {
  const seen = [];
  over(new LogisticRegression()).fit(X, y, {
    onProgress: ({ step, total }) => seen.push(`${step}/${total}`),
  });
  expect(seen).toEqual(['1/3', '2/3', '3/3']);
});

test('a missing estimator, a transformer and a NaN from a member are refused', () => {
  expectRefusal(() => new OneVsRestClassifier({}), InputError, /needs an estimator/);
  expectRefusal(() => over(new StandardScaler()), InputError, /predict/);
  expectRefusal(
    () => fitEcho({ decisionFunction: () => NaN }).predict([[1, 2, 3]]),
    InputError,
    /decisionFunction.*row 0/,
  );
});
