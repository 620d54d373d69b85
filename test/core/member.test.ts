import { expect, test } from 'vitest';
import { cloneMember } from '../../src/core/member.js';
import {
  AdaBoostRegressor,
  BaggingRegressor,
  DecisionTreeRegressor,
  InputError,
  loadModel,
  Matrix,
  Pipeline,
  r2Score,
  StandardScaler,
  VotingRegressor,
} from '../../src/index.js';
import { expectRefusal, randomRows } from '../support/index.js';

/** Predicts the slope through the origin of the first column. */
class Slope {
  static type = 'Slope';
  static fromJSON = (saved) => Object.assign(new Slope(), saved);
  slope = 0;
  fit(X, y) {
    const x = Matrix.from(X).column(0);
    this.slope =
      x.reduce((sum, value, i) => sum + value * y[i], 0) / x.reduce((sum, value) => sum + value * value, 0);
    return this;
  }
  predict = (X) =>
    Matrix.from(X)
      .column(0)
      .map((value) => value * this.slope);
  clone = () => new Slope();
  toJSON = () => ({ slope: this.slope });
}

const X = randomRows(40, 2);
const y = X.map(([a, b]) => 3 * a + 0.2 * b);

test.each(
  [
    new Pipeline([new StandardScaler(), new Slope()]),
    new BaggingRegressor({ estimator: new Slope() }),
    new AdaBoostRegressor({ estimator: new Slope() }),
    new VotingRegressor({ estimators: [new Slope(), new DecisionTreeRegressor()] }),
  ].map((model) => [model.type, model]),
)("a user's own estimator is fitted, saved and opened inside a %s", (_, model) => {
  expect(r2Score(y, model.fit(X, y).predict(X))).toBeGreaterThan(0.9);
  for (const saved of [JSON.stringify(model), model.toBytes()]) {
    expect(loadModel(saved, { types: [Slope] }).predict(X)).toEqual(model.predict(X));
    expectRefusal(() => loadModel(saved), InputError, /Slope.*types/);
  }
});

test('one that cannot be saved says what it lacks', () => {
  class Nameless extends Slope {
    static type = undefined;
  }
  expectRefusal(() => new Pipeline([new Nameless()]).toJSON(), InputError, /fromJSON/);
});

test('a seed reaches the estimators inside one that has no randomState', () => {
  const pipeline = new Pipeline([new StandardScaler(), new DecisionTreeRegressor()]);
  const seeds = [1, 2, 2].map((seed) => cloneMember(pipeline, seed).steps[1].options.randomState);
  expect([seeds[0] === seeds[1], seeds[1] === seeds[2]]).toEqual([false, true]);
});
