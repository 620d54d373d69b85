import { expect, test } from 'vitest';
import { loadIris } from '../../src/datasets/index.js';
import {
  CapacityError,
  CountVectorizer,
  CsrMatrix,
  DecisionTreeClassifier,
  InputError,
  loadModel,
  LogisticRegression,
  MinMaxScaler,
  Pipeline,
  PolynomialFeatures,
  Ridge,
  StandardScaler,
} from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, range, warnings } from '../support/index.js';

const { X, y } = loadIris();
const target = X.map(([a, b]) => a * b);
const classifier = (options) => new Pipeline([new StandardScaler(), new LogisticRegression(options)]);

/** A user's own first step, from strings to sparse counts. */
class LetterCounter {
  fit(texts) {
    this.letters = [...new Set(texts.join(''))];
  }
  transform(texts) {
    return CsrMatrix.from(texts.map((text) => this.letters.map((letter) => text.split(letter).length - 1)));
  }
  clone() {
    return new LetterCounter();
  }
}

/** A user's own last step, which takes no weights. */
class FirstTarget {
  fit(_, targets) {
    this.value = targets[0];
  }
  predict({ rows }) {
    return range(rows, () => this.value);
  }
  clone() {
    return new FirstTarget();
  }
}

onBothBackends('Pipeline', () => {
  test('it answers as its steps do when chained by hand, weights included', () => {
    const options = { sampleWeight: range(150, (i) => i % 3) };
    const expanded = new PolynomialFeatures().fitTransform(X);
    const scaled = new StandardScaler().fitTransform(expanded, null, options);
    const byHand = new LogisticRegression().fit(scaled, y, options);
    const model = new Pipeline([new PolynomialFeatures(), classifier()]).fit(X, y, options);
    for (const method of ['predict', 'predictProba', 'predictLogProba', 'decisionFunction'])
      expect(model[method](X)).toEqual(byHand[method](scaled));
    expect(model.score(X, y, options)).toBe(byHand.score(scaled, y, options));
    expect(model.classes).toEqual(byHand.classes);
  });

  test('the first step gets the input as it is, and the next what that one makes', () => {
    const model = new Pipeline([new LetterCounter(), new LogisticRegression()]);
    expect(model.fit(['aa', 'aab', 'bb', 'abb'], [1, 1, 2, 2]).predict(['aaa', 'bbb'])).toEqual([1, 2]);
  });
});

test('it has the methods of its last step and no others, also after loading', () => {
  const optional = [
    'predict',
    'predictAsync',
    'predictProba',
    'decisionFunction',
    'score',
    'classes',
    'transform',
    'fitTransform',
    'inverseTransform',
  ];
  const offered = (...steps) =>
    optional.filter((name) => name in loadModel(JSON.stringify(new Pipeline(steps))));
  expect(offered(new StandardScaler(), new Ridge())).toEqual(['predict', 'predictAsync', 'score']);
  expect(offered(new LogisticRegression())).toEqual(optional.slice(0, 6));
  expect(offered(new StandardScaler(), new MinMaxScaler())).toEqual(optional.slice(6));
  expect(offered(new PolynomialFeatures(), new MinMaxScaler())).toEqual(['transform', 'fitTransform']);
});

test('steps are fitted copies, so one list can serve two pipelines', () => {
  const steps = [new StandardScaler(), new Ridge()];
  const model = new Pipeline(steps).fit(X, target);
  new Pipeline(steps).fit([[1], [2]], [1, 2]);
  expect(model.steps[0].mean).toEqual(new StandardScaler().fit(X).mean);
  expect(steps.map((step) => step.isFitted)).toEqual([false, false]);
});

test('a failure in the last step leaves the first as it was', () => {
  const model = classifier().fit(X, y);
  const before = JSON.stringify(model);
  expectRefusal(() => model.fit([[1], [2]], ['a', 'a']), InputError, /one class/);
  expect(JSON.stringify(model)).toBe(before);
});

test('weights skip a step that takes none, and are refused when no step does', () => {
  const fit = (first) =>
    new Pipeline([first, new FirstTarget()]).fit([[0], [4]], [1, 2], { sampleWeight: [1, 3] });
  expect([...fit(new StandardScaler()).steps[0].mean]).toEqual([3]);
  expect(fit(new StandardScaler()).traits.weights).toBe(false);
  expectRefusal(() => fit(new PolynomialFeatures()), InputError, /takes no sampleWeight/);
});

test('progress and warnings of the last step reach the caller', () => {
  const totals = new Set();
  classifier({ maxIter: 2 }).fit(X, y, { onProgress: ({ total }) => totals.add(total) });
  expect([...totals]).toEqual([2]);
  expect(warnings.map(({ code }) => code)).toEqual(['not-converged']);
});

test('inverseTransform runs backwards through the steps', () => {
  const model = new Pipeline([new MinMaxScaler(), new StandardScaler()]);
  expectNear(model.inverseTransform(model.fitTransform(X)), X, 1e-14);
});

test('names are carried to the coefficients', () => {
  const model = new Pipeline([new StandardScaler(), new PolynomialFeatures(), new Ridge()]).fit(
    [[1], [2]],
    [1, 2],
  );
  expect(model.featureNamesOut(['t'])).toEqual(['1', 't', 't^2']);
  expect(new Pipeline([new Ridge()]).fit([[1], [2]], [1, 2]).featureNamesOut()).toEqual(['x0']);
});

test('a saved pipeline whose steps are out of order is refused', () => {
  const saved = classifier().fit(X, y).toJSON();
  saved.state.steps.reverse();
  expectRefusal(() => loadModel(saved), InputError, /damaged/);
});

test.each([
  [undefined, /needs its steps/],
  [[], /one or more/],
  [new Ridge(), /list/],
  [[StandardScaler], /step 0.*new/],
  [[['scale', new StandardScaler()]], /no names/],
  [[new Ridge(), new Ridge()], /step 0, Ridge, has no transform/],
])('wrong steps are refused (%#)', (steps, message) => {
  expectRefusal(() => new Pipeline(steps), InputError, message);
});

test('a sparse table is made dense for a step that needs that, unless it would be huge', () => {
  const model = new Pipeline([new CountVectorizer(), new DecisionTreeClassifier()]);
  model.fit(['free prize', 'free cash', 'lunch', 'home'], [1, 1, 0, 0]);
  expect(model.predict(['free lunch', 'cash'])).toEqual([1, 0]);
  const words = range(12_000, (i) => `w${i}`);
  expectRefusal(
    () =>
      model.fit(
        words,
        range(12_000, (i) => i % 2),
      ),
    CapacityError,
    /12000 x 12000.*TruncatedSVD/,
  );
});
