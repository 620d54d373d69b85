import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { weightedMedians } from '../../src/ensemble/adaboost/medians.js';
import {
  AdaBoostClassifier,
  AdaBoostRegressor,
  DecisionTreeClassifier,
  DecisionTreeRegressor,
  InputError,
} from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, range, warnings } from '../support/index.js';
import { sum } from '../tree/naive.js';
import { makeProblem } from '../tree/problems.js';
import { Disguised, Nearest } from './own-estimators.js';

const columns = ['continuous', 'fewValued', 'withMissing', 'continuous'];

/** The textbook's AdaBoost on labels ±1. */
function textbook(X, signs, rounds, rate) {
  let weights = X.map(() => 1 / X.length);
  return range(rounds, () => {
    const answers = new DecisionTreeClassifier({ maxDepth: 1 })
      .fit(X, signs, { sampleWeight: weights })
      .predict(X);
    const error = sum(weights.filter((_, i) => answers[i] !== signs[i]));
    const alpha = (rate * Math.log((1 - error) / error)) / 2;
    const raised = weights.map((weight, i) => weight * Math.exp(-alpha * signs[i] * answers[i]));
    weights = raised.map((weight) => weight / sum(raised));
    return { error, alpha, answers, normalizer: sum(raised) };
  });
}

onBothBackends('AdaBoost', () => {
  test.each([1, 0.4])('on two classes is the textbook algorithm, at the rate %d', (learningRate) => {
    const { X, y } = makeProblem({ rows: 150, columns, classes: 2 });
    const signs = y.map((label) => 2 * label - 1);
    const rounds = textbook(X, signs, 12, learningRate);
    const model = new AdaBoostClassifier({ nEstimators: 12, learningRate }).fit(X, signs);
    const margins = (count) =>
      X.map((_, i) => sum(rounds.slice(0, count).map(({ alpha, answers }) => alpha * answers[i])));
    const decisions = margins(12).map((margin) => (2 * margin) / sum(rounds.map(({ alpha }) => alpha)));

    expectNear(
      model.estimatorErrors,
      rounds.map(({ error }) => error),
      1e-12,
    );
    expectNear(
      model.estimatorWeights,
      rounds.map(({ alpha }) => 2 * alpha),
      1e-12,
    );
    expectNear(model.decisionFunction(X), decisions, 1e-12);
    expectNear(
      model.predictProba(X).column(1),
      decisions.map((z) => 1 / (1 + Math.exp(-z))),
      1e-12,
    );
    expectNear(
      model.trainingErrorBound,
      rounds.reduce((product, { normalizer }) => product * normalizer, 1),
      1e-12,
    );
    expect([...model.stagedPredict(X)]).toEqual(range(12, (t) => margins(t + 1).map(Math.sign)));
    expect(1 - model.score(X, signs)).toBeLessThanOrEqual(model.trainingErrorBound);
  });

  test.each([{}, { classWeight: { 0: 0 } }])(
    'trees with %j that share their ranks are those fitted one by one',
    (options) => {
      const { X, y, weights } = makeProblem({ rows: 150, columns, classes: 4, weighing: 'whole' });
      const tree = new DecisionTreeClassifier({ maxDepth: 2, ...options });
      const [shared, apart] = [tree, new Disguised(tree)].map((estimator) =>
        new AdaBoostClassifier({ estimator, nEstimators: 8 }).fit(X, y, { sampleWeight: weights }),
      );
      expectNear(shared.decisionFunction(X), apart.decisionFunction(X), 1e-12);
      expectNear(
        shared.estimatorWeights,
        shared.estimatorErrors.map((e) => Math.log((3 * (1 - e)) / e)),
        1e-12,
      );
      expect(shared.trainingErrorBound).toBeNull();
      expectNear(sum(shared.featureImportances), 1, 1e-12);
      expectRefusal(() => apart.featureImportances, InputError, /Disguised has no featureImportances/);
    },
  );

  test('a perfect learner ends the rounds, with a weight of 1', () => {
    const model = new AdaBoostClassifier().fit([[0], [1]], ['a', 'b']);
    expect([[...model.estimatorWeights], [...model.estimatorErrors], model.trainingErrorBound]).toEqual([
      [1],
      [0],
      0,
    ]);
  });

  test('a first learner no better than chance is an error, and a later one ends the rounds', () => {
    const xor = () =>
      new AdaBoostClassifier().fit(
        [
          [0, 0],
          [0, 1],
          [1, 0],
          [1, 1],
        ],
        [0, 1, 1, 0],
      );
    expectRefusal(xor, InputError, /first DecisionTreeClassifier is no better than chance/);
    expect(new AdaBoostClassifier().fit([[0], [0], [0]], [0, 0, 1]).estimatorWeights).toHaveLength(1);
  });

  test('a huge learning rate overflows nothing', () => {
    for (const [Boost, classes] of [
      [AdaBoostClassifier, 2],
      [AdaBoostRegressor, 0],
    ]) {
      const { X, y } = makeProblem({ rows: 60, columns, classes });
      const model = new Boost({ learningRate: 1e5 }).fit(X, y);
      expect(
        [...model.estimatorWeights, model.score(X, y), model.trainingErrorBound ?? 0].every(Number.isFinite),
      ).toBe(true);
    }
  });

  test.each([
    ['linear', (share) => share],
    ['square', (share) => share ** 2],
    ['exponential', (share) => 1 - Math.exp(-share)],
  ])("with %s loss, a regressor follows Drucker's weights", (loss, lossOf) => {
    const { X, y } = makeProblem({ rows: 150, columns });
    const options = { loss, nEstimators: 6, learningRate: 0.7 };
    const model = new AdaBoostRegressor(options).fit(X, y);
    let weights = X.map(() => 1 / X.length);
    expect(model.estimatorErrors).toHaveLength(6);
    model.state.estimators.forEach((member, t) => {
      const misses = Array.from(member.predict(X), (value, i) => Math.abs(value - y[i]));
      const losses = misses.map((miss) => lossOf(miss / Math.max(...misses)));
      const error = sum(losses.map((value, i) => value * weights[i])) / sum(weights);
      expectNear(
        [model.estimatorErrors[t], model.estimatorWeights[t]],
        [error, 0.7 * Math.log((1 - error) / error)],
        1e-12,
      );
      weights = weights.map((weight, i) => weight * (error / (1 - error)) ** (0.7 * (1 - losses[i])));
    });
    const estimator = new Disguised(new DecisionTreeRegressor({ maxDepth: 3 }));
    expectNear(
      new AdaBoostRegressor({ ...options, estimator }).fit(X, y).predict(X),
      model.predict(X),
      1e-12,
    );
    const stages = [...model.stagedPredict(X)];
    expect([stages[0], stages[5]]).toEqual([model.state.estimators[0].predict(X), model.predict(X)]);
  });
});

test('a weighted median is the least value at which the weights reach half', async () => {
  const pairs = fc.array(fc.tuple(fc.integer({ min: -5, max: 5 }), fc.integer({ min: 1, max: 4 })), {
    minLength: 1,
  });
  const property = fc.property(pairs, (list) => {
    const repeated = list.flatMap(([value, weight]) => range(weight, () => value)).sort((a, b) => a - b);
    const [values, weights] = [0, 1].map((k) => Float64Array.from(list, (pair) => pair[k]));
    expect(weightedMedians(values, weights, list.length)[0]).toBe(
      repeated[Math.ceil(repeated.length / 2) - 1],
    );
  });
  await fc.assert(property);
});

test('a classifier that takes no weights is refused by name, and a regressor needs none', () => {
  const [X, y] = [range(30, (i) => [i]), range(30)];
  expectRefusal(
    () => new AdaBoostClassifier({ estimator: new Nearest() }).fit(X, y),
    InputError,
    /^Nearest takes no sampleWeight/,
  );
  expect(new AdaBoostRegressor({ estimator: new Nearest() }).fit(X, y).score(X, y)).toBeGreaterThan(0.99);
});

test('a regressor too weak to boost is kept alone, with a warning', () => {
  const model = new AdaBoostRegressor().fit(
    range(100, () => [0]),
    range(100, (i) => i % 2),
  );
  expect([model.estimatorWeights.length, warnings.map(({ code }) => code)]).toEqual([
    1,
    ['too-weak-to-boost'],
  ]);
});
