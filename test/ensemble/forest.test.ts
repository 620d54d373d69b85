import { expect, test } from 'vitest';
import { memberSeed } from '../../src/core/random.js';
import {
  CapacityError,
  configure,
  DecisionTreeClassifier,
  DecisionTreeRegressor,
  ExtraTreesClassifier,
  ExtraTreesRegressor,
  InputError,
  RandomForestClassifier,
  RandomForestRegressor,
} from '../../src/index.js';
import { complete } from '../../src/runtime/work.js';
import { withWorkspace } from '../../src/runtime/workspace.js';
import { Bootstrap } from '../../src/tree/bootstrap.js';
import { expectNear, expectRefusal, flat, onBothBackends, range } from '../support/index.js';
import { sum } from '../tree/naive.js';
import { makeProblem } from '../tree/problems.js';

const columns = ['continuous', 'fewValued', 'withMissing', 'continuous'];
const mean = (lists) =>
  flat(lists[0]).map((_, i) => sum(lists.map((list) => (list.data ?? list)[i])) / lists.length);

function sample(rows, draws, seed, weights = null) {
  return complete(
    withWorkspace(function* (ws) {
      yield;
      return new Bootstrap(ws, rows, draws, weights).counts(seed);
    }),
  );
}

/** The trees of a forest with seed 0, each fitted alone. */
function treesOf(make, { X, y }, count, draws = X.length) {
  return range(count, (t) => {
    const counts = sample(X.length, draws, memberSeed(0, t));
    return { counts, tree: make({ randomState: memberSeed(0, t) }).fit(X, y, { sampleWeight: counts }) };
  });
}

onBothBackends('a forest', () => {
  test('draws each row with a chance in proportion to its weight', () => {
    expectNear(sample(4, 40_000, 1), [10_000, 10_000, 10_000, 10_000], 0.03);
    const counts = sample(5, 40_000, 1, Float64Array.of(0, 1, 0, 3, 0));
    expectNear(counts, [0, 10_000, 0, 30_000, 0], 0.01);
    expect([counts[0], counts[2], counts[4], sum(counts)]).toEqual([0, 0, 0, 40_000]);
  });

  test('is the mean of trees fitted to its samples', () => {
    const { X, y } = makeProblem({ rows: 100, columns, classes: 3 });
    const forest = new RandomForestClassifier({ nEstimators: 25, maxSamples: 0.6, minSamplesLeaf: 2 }).fit(
      X,
      y,
    );
    const make = (options) => new DecisionTreeClassifier({ ...options, maxFeatures: 2, minSamplesLeaf: 2 });
    const trees = treesOf(make, { X, y }, 25, 60).map(({ tree }) => tree);
    expectNear(forest.predictProba(X), mean(trees.map((tree) => tree.predictProba(X))), 1e-14);
    expectNear(forest.featureImportances, mean(trees.map((tree) => tree.featureImportances)), 1e-14);
    expect(forest.oobScore).toBeNull();
  });

  test('scores out of bag over the rows that were ever left out', () => {
    const { X, y } = makeProblem({ rows: 60, columns });
    const trees = treesOf((options) => new DecisionTreeRegressor(options), { X, y }, 3);
    const pairs = X.flatMap((row, i) => {
      const blind = trees.filter(({ counts }) => counts[i] === 0);
      return blind.length > 0 ? [[y[i], mean(blind.map(({ tree }) => tree.predict([row])))[0]]] : [];
    });
    const centre = sum(pairs.map(([actual]) => actual)) / pairs.length;
    const r2 = 1 - sum(pairs.map(([a, b]) => (a - b) ** 2)) / sum(pairs.map(([a]) => (a - centre) ** 2));
    expect(pairs.length).toBeLessThan(60);
    expectNear(new RandomForestRegressor({ nEstimators: 3, oobScore: true }).fit(X, y).oobScore, r2, 1e-12);
  });

  test('has an out-of-bag accuracy near that on fresh rows', () => {
    const [train, fresh] = [1, 2].map((seed) => makeProblem({ rows: 700, columns, classes: 2, seed }));
    const forest = new RandomForestClassifier({ nEstimators: 30, oobScore: true }).fit(train.X, train.y);
    expect(Math.abs(forest.oobScore - forest.score(fresh.X, fresh.y))).toBeLessThan(0.06);
  });

  test('of extra trees draws thresholds evenly, so that it interpolates', () => {
    const forest = new ExtraTreesRegressor({ nEstimators: 1500 }).fit([[0], [10]], [0, 1]);
    expectNear(forest.predict([[0], [2], [5], [9], [10]]), [0, 0.2, 0.5, 0.9, 1], 0.04);
  });

  test('balances classes over all rows, or in each sample', () => {
    const [X, y] = [range(200, () => [0]), range(200, (i) => i < 20)];
    const shares = (classWeight) => new RandomForestClassifier({ classWeight }).fit(X, y).predictProba([[0]]);
    expectNear(shares(null), [0.9, 0.1], 0.02);
    expectNear(shares('balanced'), [0.5, 0.5], 0.03);
    expectNear(shares('balancedSubsample'), [0.5, 0.5], 1e-12);
  });

  test('averages targets whose sum would overflow', () => {
    const forest = new ExtraTreesRegressor({ nEstimators: 4 }).fit([[0], [1]], [-1.5e308, 1.5e308]);
    expect([...forest.predict([[0], [1]])]).toEqual([-1.5e308, 1.5e308]);
  });

  test('reports each tree, and can be cancelled between them', async () => {
    const { X, y } = makeProblem({ rows: 50, columns, classes: 2 });
    const controller = new AbortController();
    const steps = [];
    const onProgress = ({ step, total }) => steps.push([step, total]) === 3 && controller.abort();
    const fitting = new ExtraTreesClassifier().fitAsync(X, y, { onProgress, signal: controller.signal });
    await expect(fitting).rejects.toMatchObject({ name: 'AbortError' });
    expect(steps).toEqual([
      [1, 100],
      [2, 100],
      [3, 100],
    ]);
  });
});

test('a forest is the same on any number of threads, and differs with its seed', () => {
  const { X, y } = makeProblem({ rows: 3000, columns, classes: 3 });
  const [alone, shared, reseeded] = [
    [1, 0],
    [3, 0],
    [3, 1],
  ].map(([threads, randomState]) => {
    configure({ threads });
    return JSON.stringify(
      new RandomForestClassifier({ nEstimators: 24, randomState }).fit(X, y).toJSON().state,
    );
  });
  expect([shared === alone, reseeded === alone]).toEqual([true, false]);
});

test('a forest too large to predict with is refused after its first trees', () => {
  const fit = () => new RandomForestRegressor({ nEstimators: 1e9 }).fit([[1], [2]], [1, 2]);
  expectRefusal(fit, CapacityError, /4 GiB.*nEstimators/);
});

test('options that need samples are refused without them', () => {
  expectRefusal(() => new ExtraTreesClassifier({ oobScore: true }), InputError, /oobScore.*bootstrap: true/);
  expectRefusal(
    () => new RandomForestRegressor({ bootstrap: false, maxSamples: 0.5 }),
    InputError,
    /maxSamples/,
  );
  expectRefusal(() => new RandomForestRegressor({ oobScore: true }).fit([[1]], [1]), InputError, /left out/);
  expectRefusal(
    () => new RandomForestRegressor({ maxSamples: 1e12 }).fit([[1]], [1]),
    CapacityError,
    /maxSamples/,
  );
});
