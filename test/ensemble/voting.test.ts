import { expect, test } from 'vitest';
import {
  DecisionTreeClassifier,
  InputError,
  LogisticRegression,
  Matrix,
  Pipeline,
  Ridge,
  StandardScaler,
  VotingClassifier,
  VotingRegressor,
} from '../../src/index.js';
import { expectNear, expectRefusal, flat, onBothBackends, randomRows, range } from '../support/index.js';

/** A user's own estimator, which gives every row the same answer. */
class Constant {
  constructor(answer) {
    this.answer = answer;
  }

  clone() {
    return new Constant(this.answer);
  }

  fit() {
    return this;
  }

  predict(X) {
    return range(X.rows, () => this.answer);
  }
}

const X = randomRows(60, 2);
const labels = X.map(([a, b]) => (a > 0.5 ? 'a' : b > 0 ? 'b' : 'c'));
const numbers = X.map(([a, b]) => a - b);
const constants = (...answers) => answers.map((answer) => new Constant(answer));

test.each([
  [['b', 'c', 'c'], null, 'c'],
  [['c', 'b'], null, 'b'],
  [['b', 'c', 'c'], [3, 1, 1], 'b'],
  [['c', 'c', 'b', 'a'], [1, 2, 3, 0], 'b'],
  [['b', 'c', 'c'], [1.7e308, 1e308, 1e308], 'c'],
])('the votes %j with weights %j elect %s', (votes, weights, winner) => {
  const model = new VotingClassifier({ estimators: constants(...votes), weights }).fit(X, labels);
  expect(model.predict([[0, 0]])).toEqual([winner]);
});

test('a mean of huge predictions does not overflow', () => {
  const model = new VotingRegressor({ estimators: constants(1.7e308, 1.5e308, 1.6e308) }).fit(X, numbers);
  expectNear(model.predict([[0, 0]]), 1.6e308, 1e-15);
});

onBothBackends('voting', () => {
  test('softly is the weighted mean of the probabilities of copies', () => {
    const estimators = [
      new Pipeline([new StandardScaler(), new LogisticRegression()]),
      new DecisionTreeClassifier({ maxDepth: 1 }),
    ];
    const model = new VotingClassifier({ estimators, voting: 'soft', weights: [3, 1] }).fit(X, labels);
    expect(estimators.map((member) => member.isFitted)).toEqual([false, false]);
    const [first, second] = estimators.map((member) => flat(member.fit(X, labels).predictProba(X)));
    const expected = first.map((share, at) => 0.75 * share + 0.25 * second[at]);
    expectNear(model.predictProba(X), expected, 1e-14);
    expectNear(model.predictLogProba(Matrix.from(X)), expected.map(Math.log), 1e-12);
  });

  test('on numbers is the weighted mean of the predictions, and reports each member', () => {
    const steps = [];
    const model = new VotingRegressor({
      estimators: [new Ridge({ solver: 'gd' }), new Constant(10)],
      weights: [4, 1],
    });
    model.fit(X, numbers, { onProgress: ({ step, total }) => steps.push([step, total]) });
    const alone = new Ridge({ solver: 'gd' }).fit(X, numbers).predict(X);
    expectNear(
      model.predict(X),
      alone.map((value) => 0.8 * value + 2),
      1e-14,
    );
    expect(steps).toEqual([
      [1, 2],
      [2, 2],
    ]);
  });
});

test.each([
  [{}, /needs estimators/],
  [
    { estimators: [['tree', new DecisionTreeClassifier()]] },
    /estimators must be a list in which each item is an estimator/,
  ],
  [{ estimators: constants('a', 'b'), weights: [1] }, /2 estimators but 1 weight/],
  [{ estimators: constants('a'), weights: [0] }, /every weight is 0/],
  [{ estimators: constants('a'), voting: 'soft' }, /Constant has none/],
])('bad options are refused at once (%#)', (options, message) => {
  expectRefusal(() => new VotingClassifier(options), InputError, message);
});

test('a member that takes no weights, or answers with a stray label, is named', () => {
  const model = new VotingClassifier({ estimators: [new DecisionTreeClassifier(), new Constant('z')] });
  const sampleWeight = labels.map(() => 2);
  expectRefusal(() => model.fit(X, labels, { sampleWeight }), InputError, /Constant takes no sampleWeight/);
  expectRefusal(() => model.fit(X, labels).predict(X), InputError, /Constant.predict\(X\) at row 0/);
});
