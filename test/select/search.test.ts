import { expect, test } from 'vitest';
import * as ml from '../../src/index.js';
import { expectNear, expectRefusal, range, warnings } from '../support/index.js';
import { Spy, target, three, X } from './table.js';

const {
  GridSearchCV,
  InputError,
  KFold,
  LogisticRegression,
  Pipeline,
  RandomizedSearchCV,
  Ridge,
  StandardScaler,
} = ml;
const grid = (estimator, paramGrid, options) => new GridSearchCV({ estimator, paramGrid, cv: 2, ...options });
const column = (search, name) => search.results.map((result) => result[name]);
const drawn = (paramDistributions, options) =>
  column(
    new RandomizedSearchCV({ estimator: new Spy(), paramDistributions, cv: 2, ...options }).fit(
      range(4),
      range(4),
    ),
    'params',
  );

test('a grid has the scores, ranks and winner of scikit-learn, before and after saving', () => {
  const paramGrid = { alpha: [30, 1, 5], fitIntercept: [true, false] };
  const fitted = grid(new Ridge(), paramGrid, { cv: new KFold({ nSplits: 3 }) }).fit(X, target);
  for (const search of [
    fitted,
    ml.loadModel(JSON.stringify(fitted)),
    GridSearchCV.load(fitted.toBytes(), { types: [Ridge, KFold] }),
  ]) {
    expectNear(
      column(search, 'meanTestScore'),
      [0.366165218, 0.384951776, 0.589009083, 0.594633172, 0.572347851, 0.579420578],
      1e-8,
    );
    expectNear(search.results[0].stdTestScore, 0.030582634182, 1e-8);
    expect(column(search, 'rankTestScore')).toEqual([6, 5, 2, 1, 4, 3]);
    expect([search.bestIndex, search.bestParams]).toEqual([3, { alpha: 1, fitIntercept: false }]);
    expectNear(search.bestScore, 0.594633172, 1e-8);
    expect(search.predict(X)).toEqual(new Ridge(search.bestParams).fit(X, target).predict(X));
  }
});

test('a tie shares its rank and goes to the first', () => {
  const search = grid(new Ridge(), { alpha: [1e3, 1, 1] }).fit(X, target);
  expect([column(search, 'rankTestScore'), search.bestIndex]).toEqual([[3, 1, 1], 1]);
});

test('a candidate that fails is reported, and cannot win', () => {
  const paramGrid = [{ alpha: [-1, 1e6] }, { solver: ['gd'], learningRate: [1e9] }];
  const search = ml.loadModel(grid(new Ridge(), paramGrid).fit(X, target).toJSON());
  expect(search.bestScore).toBeLessThan(0);
  expect(column(search, 'error')).toEqual([
    expect.stringMatching(/alpha must be/),
    null,
    expect.stringMatching(/learningRate/),
  ]);
  expect(column(search, 'meanTestScore')).toEqual([NaN, search.bestScore, NaN]);
  expect(column(search, 'rankTestScore')).toEqual([null, 1, null]);
  expect(warnings).toEqual([{ code: 'candidate-failed', message: expect.stringMatching(/2 of the 3/) }]);
  expectRefusal(() => grid(new Ridge(), { alpha: [-1] }).fit(X, target), InputError, /alpha must be/);
});

test('grids nest by class, by place and under an option, and may swap a step', () => {
  const pipeline = (first, degree, alpha) =>
    new Pipeline([first, new ml.PolynomialFeatures({ degree }), new StandardScaler(), new Ridge({ alpha })]);
  const firsts = [new ml.MinMaxScaler(), new StandardScaler()];
  const sampleWeight = range(60, (i) => 1 + (i % 3));
  for (const swaps of [{}, { 0: firsts }]) {
    const search = grid(pipeline(firsts[1], 2, 1), {
      ...swaps,
      PolynomialFeatures: { degree: [1, 3] },
      3: { alpha: [0.1, 9] },
    });
    for (const { params, testScores } of search.fit(X, target, { sampleWeight }).results) {
      const alone = pipeline(params[0] ?? firsts[1], params.PolynomialFeatures.degree, params[3].alpha);
      expect(testScores).toEqual(ml.crossValScore(alone, X, target, { cv: 2, sampleWeight }));
    }
  }
  const wrapped = grid(new ml.OneVsRestClassifier({ estimator: new LogisticRegression() }), {
    estimator: { C: [7] },
  });
  expect(wrapped.fit(X, three).bestEstimator.estimators[0].options.C).toBe(7);
  const vote = grid(new ml.VotingRegressor({ estimators: [new Ridge(), new ml.Lasso()] }), {
    estimators: { Lasso: { alpha: [7] } },
  });
  expect(vote.fit(X, target).bestEstimator.estimators[1].options.alpha).toBe(7);
});

test('a step that no candidate changes is fitted once in each fold', () => {
  const fits = [];
  class Step {
    clone = () => new Step();
    fit = (rows) => fits.push(rows.length);
    transform = (rows) => rows;
  }
  grid(new Pipeline([new Step(), new Ridge()]), { Ridge: { alpha: [1, 2, 3] } }).fit(X, target);
  expect(fits).toEqual([30, 30, 60]);
});

test('a search has the methods of its estimator, and scores by its scoring', () => {
  const search = grid(new LogisticRegression(), { C: [1] }, { scoring: 'negLogLoss' }).fit(X, three);
  const model = new LogisticRegression().fit(X, three);
  for (const method of ['predictProba', 'predictLogProba', 'decisionFunction'])
    expect(search[method](X)).toEqual(model[method](X));
  expect(search.score([X[0]], [three[0]])).toBe(
    -ml.logLoss([three[0]], model.predictProba([X[0]]), { labels: model.classes }),
  );
  expect(['transform' in search, 'predictProba' in grid(new Ridge(), {})]).toEqual([false, false]);
  const unkept = grid(new Ridge(), {}, { refit: false }).fit(X, target);
  expectRefusal(() => ml.loadModel(unkept.toJSON()).predict(X), ml.NotFittedError, /refit/);
});

test('groups reach a search inside a cross-validation', () => {
  const spy = new Spy();
  ml.crossValScore(grid(spy, { shift: [0] }), range(24), range(24), {
    cv: 2,
    groups: range(24, (i) => i % 6),
  });
  expect(spy.log).toHaveLength(6);
  for (const { X: fitted, asked } of spy.log)
    expect(asked.filter((i) => fitted.some((k) => k % 6 === i % 6))).toEqual([]);
});

test('an estimator of your own is tuned through clone(overrides)', () => {
  expect(grid(new Spy(), { shift: [5, 0, -5] }).fit(X, target).bestParams).toEqual({ shift: 0 });
  const deaf = Object.assign(new Spy([], { shift: 1 }), { clone: () => deaf });
  expectRefusal(() => grid(deaf, { shift: [2, 3] }).fit(X, target), InputError, /did not set shift/);
});

test('lists are sampled without repeats, however large the grid', () => {
  const distinct = (params) => new Set(params.map((each) => JSON.stringify(each))).size;
  const small = [{ a: range(3), b: range(3) }, { c: [1, 2] }];
  expect([distinct(drawn(small)), drawn(small, { nIter: 50 }).length]).toEqual([10, 11]);
  const huge = Object.fromEntries(range(30, (i) => [`p${i}`, range(10)]));
  expect(distinct(drawn(huge))).toBe(10);
  expect(drawn(huge, { randomState: 1 })).not.toEqual(drawn(huge));
  expectRefusal(() => grid(new Spy(), huge).fit(X, target), ml.CapacityError, /RandomizedSearchCV/);
});

test('distributions have their range and their median', () => {
  const params = drawn(
    {
      even: { distribution: 'uniform', low: 2, high: 4 },
      log: { distribution: 'logUniform', low: 1e-4, high: 1 },
      whole: { distribution: 'integer', low: -1, high: 1 },
      own: (random) => -random(),
    },
    { nIter: 400 },
  );
  const quantiles = (read) => [0, 200, 399].map((at) => params.map(read).sort((a, b) => a - b)[at]);
  expectNear(
    quantiles(({ even }) => even),
    [2, 3, 4],
    0.05,
  );
  expectNear(
    quantiles(({ log }) => Math.log10(log)),
    [-4, -2, 0],
    0.1,
  );
  expect(quantiles(({ whole }) => whole)).toEqual([-1, 0, 1]);
  expectNear(
    quantiles(({ own }) => own),
    [-1, -0.5, 0],
    0.1,
  );
});

const twice = new Pipeline([new StandardScaler(), new StandardScaler(), new Ridge()]);
test.each([
  [() => grid(new Ridge(), { alpah: [1] }), /Did you mean alpha/],
  [() => grid(new Ridge(), { alpha: 1 }), /list one or more/],
  [() => grid(new Ridge(), { alpha: [] }), /list one or more/],
  [() => grid(new Ridge(), { alpha: { C: [1] } }), /holds no estimator/],
  [() => grid(new Ridge(), []), /paramGrid/],
  [() => grid(twice, { ridge__alpha: [1] }), /\{ Ridge: \{/],
  [() => grid(twice, { StandardScaler: { withMean: [true] } }), /exactly one/],
  [() => grid(twice, { 2: {}, Ridge: {} }), /twice/],
  [() => drawn({ a: { distribution: 'logUniform', low: 0, high: 1 } }), /low must be/],
  [() => drawn({ a: { distribution: 'uniform', low: 0 } }), /low and high/],
  [() => JSON.stringify(grid(new Ridge(), {}, { scoring: () => 1 })), /scoring is a function/],
])('a bad search is refused, by its cause: %#', (action, pattern) =>
  expectRefusal(action, InputError, pattern),
);

test('records given to a bare estimator are refused with the pipeline to put inside the folds', () => {
  const records = X.map(([size]) => ({ size }));
  const cure = /^X holds records[^:]+: new Pipeline\(\[new TableVectorizer\(\), new Ridge\(…?\)\]\)\.$/;
  expectRefusal(() => ml.crossValScore(new Ridge(), records, target), InputError, cure);
  expectRefusal(() => grid(new Ridge(), { alpha: [1] }).fit(records, target), InputError, cure);
});
