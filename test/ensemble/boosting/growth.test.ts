import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../src/core/random.js';
import {
  configure,
  HistGradientBoostingClassifier,
  HistGradientBoostingRegressor,
  Matrix,
} from '../../../src/index.js';
import { expectNear, onBothBackends, randomRows, range } from '../../support/index.js';

const oneTree = (options) =>
  new HistGradientBoostingRegressor({ maxIter: 1, learningRate: 1, earlyStopping: false, ...options });
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The fitted values of a best-first tree that tries every threshold, with missing values on each side. */
function naiveTree(X, y, { maxLeafNodes, minSamplesLeaf }) {
  const score = (rows) => sum(rows.map((i) => y[i])) ** 2 / rows.length;
  const splitsOf = (rows) =>
    X[0].flatMap((_, col) =>
      [...new Set(rows.map((i) => X[i][col]))].flatMap((threshold) =>
        [false, true].map((missingLeft) => {
          const goesLeft = (i) => (Number.isNaN(X[i][col]) ? missingLeft : X[i][col] <= threshold);
          const sides = [rows.filter(goesLeft), rows.filter((i) => !goesLeft(i))];
          return { rows, sides, gain: sum(sides.map(score)) - score(rows) };
        }),
      ),
    );
  let leaves = [range(y.length)];
  while (leaves.length < (maxLeafNodes ?? Infinity)) {
    const allowed = leaves
      .flatMap(splitsOf)
      .filter(({ sides }) => sides.every((side) => side.length >= minSamplesLeaf));
    const [best] = allowed.sort((a, b) => b.gain - a.gain);
    if (!best) break;
    leaves = [...leaves.filter((leaf) => leaf !== best.rows), ...best.sides];
  }
  const fitted = [];
  for (const leaf of leaves) for (const i of leaf) fitted[i] = sum(leaf.map((row) => y[row])) / leaf.length;
  return fitted;
}

onBothBackends('a boosted tree', () => {
  test('equals one grown by trying every split', async () => {
    const options = fc.record({
      maxLeafNodes: fc.constantFrom(2, 5, 9, null),
      minSamplesLeaf: fc.integer({ min: 1, max: 8 }),
    });
    const sizes = [fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 23 })];
    const property = fc.property(fc.nat(), ...sizes, options, (seed, rows, cols, chosen) => {
      const random = new Random(seed);
      const X = range(rows, () => range(cols, () => (random.below(8) === 0 ? NaN : random.below(5) - 2)));
      const y = range(rows, () => random.normal());
      expectNear(oneTree(chosen).fit(X, y).predict(X), naiveTree(X, y, chosen), 1e-10);
    });
    await fc.assert(property);
  });

  test('is the same when there is no room to keep every histogram', () => {
    const X = randomRows(300, 2);
    const y = X.map(([a, b]) => Math.sin(3 * a) + b);
    const wide = X.map((row) => range(800, (j) => row[j % 2]));
    const options = { minSamplesLeaf: 2, maxLeafNodes: 25 };
    expect(oneTree(options).fit(wide, y).predict(wide)).toEqual(oneTree(options).fit(X, y).predict(X));
  });

  test('counts every row of a table too long to find its bins from whole', () => {
    const rows = 210_000;
    const X = new Matrix(
      rows,
      1,
      Float64Array.from({ length: rows }, (_, i) => i % 3),
    );
    const y = X.data.map((value, i) => 10 * value + (i < rows / 2 ? 1 : 3));
    expectNear(
      oneTree()
        .fit(X, y)
        .predict([[0], [1], [2]]),
      [2, 12, 22],
      1e-10,
    );
    X.data[rows - 5] = Infinity;
    expect(() => oneTree().fit(X, y)).toThrow(/row 209995, column 0/);
  });

  test.each([
    [16_777_216, 16_777_217],
    [0.3, 0.1 + 0.2],
    [1e308, 1.7e308],
    [-1.7e308, 1.7e308],
    [-5e-324, 0],
  ])('tells %d from %d', (low, high) => {
    const X = [[high], [low]];
    expect([...oneTree({ minSamplesLeaf: 1 }).fit(X, [1, 0]).predict(X)]).toEqual([1, 0]);
  });

  test('gives a heavy largest value a bin of its own', () => {
    const X = range(100, (i) => [Math.min(i, 40)]);
    const y = X.map(([x]) => Number(x === 40));
    expectNear(oneTree({ maxBins: 4 }).fit(X, y).predict(X), y, 1e-12);
  });

  test('sends missing values after the larger side where it saw none', () => {
    const X = range(100, (i) => [i]);
    const step = (at) => X.map(([x]) => Number(x >= at));
    expectNear(
      [30, 70].map((at) =>
        oneTree()
          .fit(X, step(at))
          .predict([[NaN]]),
      ),
      [1, 0],
      1e-12,
    );
  });

  test('parts any set of categories in one split, and takes an unseen one as missing', () => {
    const categories = [-3, 0.5, 2, 7, 40, 1e9, NaN];
    const isHigh = [1, 0, 1, 0, 0, 1, 1];
    const X = range(210, (i) => [0, categories[i % 7]]);
    for (const categoricalFeatures of [[1], [false, true]]) {
      for (const targets of [isHigh, isHigh.map((high) => 1 - high)]) {
        const model = oneTree({ maxLeafNodes: 2, categoricalFeatures }).fit(
          X,
          range(210, (i) => targets[i % 7]),
        );
        expectNear(model.predict([...X.slice(0, 7), [0, 3]]), [...targets, targets[6]], 1e-12);
      }
    }
  });

  test('gives the rows that it trained on the scores that it predicts for them', () => {
    const random = new Random(3);
    const X = range(600, () =>
      range(3, () => (random.below(9) === 0 ? NaN : Math.round(6 * random.normal()))),
    );
    const y = X.map(([a, b]) => Math.sin(a || 1) + (b || 0) / 6);
    const model = oneTree({ maxIter: 5, learningRate: 0.5, categoricalFeatures: [0, 2] }).fit(X, y);
    const loss = sum(model.predict(X).map((value, i) => (value - y[i]) ** 2)) / (2 * y.length);
    expectNear(model.trainScore[5], -loss, 1e-12);
  });
});

test('any number of threads gives the same bits', () => {
  const X = randomRows(30_000, 13);
  const y = X.map(([a, b, c]) => a * b + c > 0);
  const fitted = [1, 2, 5].map((threads) => {
    configure({ threads });
    return [
      new HistGradientBoostingClassifier({ maxIter: 3, maxFeatures: 0.7 }).fit(X, y),
      new HistGradientBoostingRegressor({ maxIter: 2, loss: 'absoluteError' }).fit(X, X.map(sum)),
    ].map((model) => JSON.stringify(model));
  });
  expect(fitted).toEqual([fitted[0], fitted[0], fitted[0]]);
});
