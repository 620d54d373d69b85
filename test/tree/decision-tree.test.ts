import { expect, test } from 'vitest';
import {
  DecisionTreeClassifier,
  DecisionTreeRegressor,
  exportText,
  InputError,
  loadModel,
} from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, range } from '../support/index.js';
import { nodesOf, risk, sum } from './naive.js';
import { makeProblem } from './problems.js';

const column = (values) => values.map((value) => [value]);
const columns = ['continuous', 'fewValued', 'withMissing'];

/** Each node of the tree with its share of the impurity, and the gain of its split. */
function gainsOf(model, { X, y }) {
  const share = (rows) => risk(rows, model.options.criterion) / X.length;
  return nodesOf(model, X, y).map((node) => ({
    ...node,
    risk: share(node.rows),
    gain: node.sides ? share(node.rows) - sum(node.sides.map(share)) : 0,
  }));
}

const leafRisk = (nodes) => sum(nodes.filter(({ sides }) => !sides).map((node) => node.risk));

onBothBackends('a decision tree', () => {
  test('makes a split with no gain, and so learns XOR', () => {
    const X = [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ];
    const model = new DecisionTreeClassifier().fit(X, [0, 1, 1, 0]);
    expect([model.predict(X), model.depth, model.nodeCount]).toEqual([[0, 1, 1, 0], 2, 7]);
  });

  test.each([
    [5e-324, 1e-323],
    [-5e-324, 0],
    [0.3, 0.1 + 0.2],
    [1e308, 1.7e308],
    [-1.7e308, 1.7e308],
  ])('tells %d from %d', (...pair) => {
    for (const splitter of ['best', 'random'])
      expect(
        new DecisionTreeClassifier({ splitter }).fit(column(pair), [0, 1]).predict(column(pair)),
      ).toEqual([0, 1]);
  });

  test.each([
    [[1e-310, 1e-310, 3e-310, 3e-310]],
    [[1.7e12, 1.7e12, 1.7e12 + 0.001, 1.7e12 + 0.001]],
    [[-1.7e308, -1.7e308, 1.7e308, 1.7e308]],
    [[1e250, 1, 2, 3]],
    [[0, 0, 0, 0]],
  ])('fits the targets %j exactly', (y) => {
    const X = column([0, 1, 2, 3]);
    expect([...new DecisionTreeRegressor().fit(X, y).predict(X)]).toEqual(y);
  });

  test.each(['gini', 'entropy', 'error'])(
    'by %s does not depend on the units of the weights',
    (criterion) => {
      const { X, y, weights } = makeProblem({ rows: 80, columns, classes: 3, weighing: 'real' });
      const shares = (unit) =>
        new DecisionTreeClassifier({ criterion, maxDepth: 3 })
          .fit(X, y, { sampleWeight: weights.map((weight) => weight * unit) })
          .predictProba(X);
      for (const unit of [1e-300, 1e300]) expectNear(shares(unit), shares(1), 1e-12);
    },
  );

  test('grows a chain of any depth', () => {
    const [X, y] = [column(range(2500)), range(2500, (i) => i % 2)];
    const model = loadModel(JSON.stringify(new DecisionTreeClassifier().fit(X, y)));
    expect([model.depth, model.score(X, y)]).toEqual([2499, 1]);
  });

  test('sends a missing value to the heavier child where it saw none', () => {
    const fit = (y) => new DecisionTreeClassifier().fit(column([1, 2, 3]), y);
    expect([fit(['a', 'a', 'b']).predict([[NaN]]), fit(['a', 'b', 'b']).predict([[null]])]).toEqual([
      ['a'],
      ['b'],
    ]);
  });

  test('weighs a class as it would weigh the rows of that class', () => {
    const { X, y } = makeProblem({ rows: 90, columns, classes: 2 });
    const byClass = new DecisionTreeClassifier({ maxDepth: 3, classWeight: { 1: 5 } }).fit(X, y);
    const byRow = new DecisionTreeClassifier({ maxDepth: 3 }).fit(X, y, {
      sampleWeight: y.map((label) => 1 + 4 * label),
    });
    expect(byClass.predictProba(X)).toEqual(byRow.predictProba(X));
  });

  test('balances classes by their numbers of rows, and then applies sample weights', () => {
    const model = new DecisionTreeClassifier({ classWeight: 'balanced' });
    model.fit(column([0, 0, 0, 0]), [0, 0, 0, 1], { sampleWeight: [1, 1, 1, 4] });
    expectNear(model.predictProba([[0]]), [0.2, 0.8], 1e-15);
  });

  test('reads a share of the rows as a count, rounded up', () => {
    const { X, y } = makeProblem({ rows: 90, columns });
    const fit = (options) => new DecisionTreeRegressor(options).fit(X, y).predict(X);
    expect(fit({ minSamplesLeaf: 0.05, minSamplesSplit: 0.25 })).toEqual(
      fit({ minSamplesLeaf: 5, minSamplesSplit: 23 }),
    );
  });

  test('searches only the features that a node draws', () => {
    const X = range(40, (i) => [i % 3, i % 5, i, i % 7]);
    const y = X.map((row) => row[2] < 20);
    const roots = (maxFeatures) =>
      new Set(
        range(
          30,
          (randomState) =>
            new DecisionTreeClassifier({ maxFeatures, randomState }).fit(X, y).grown().trees.features[0],
        ),
      );
    expect([roots('all').size, roots('sqrt').size, roots({ count: 1 }).size]).toEqual([1, 3, 4]);
  });

  for (const [Tree, criterion, classes, price] of [
    [DecisionTreeRegressor, 'squaredError', 0, 0.01],
    [DecisionTreeClassifier, 'gini', 3, 0.012],
    [DecisionTreeClassifier, 'entropy', 3, 0.03],
  ]) {
    const problem = makeProblem({ rows: 120, columns, classes, seed: 3 });
    const fit = (options) => new Tree({ criterion, ...options }).fit(problem.X, problem.y);

    test(`${criterion}: importances are each feature's share of the gains`, () => {
      const model = fit({ maxDepth: 4 });
      const nodes = gainsOf(model, problem);
      const gains = range(3, (j) => sum(nodes.filter((node) => node.column === j).map(({ gain }) => gain)));
      expectNear(
        model.featureImportances,
        gains.map((gain) => gain / sum(gains)),
        1e-12,
      );
    });

    test(`${criterion}: pruning ends where cutting the weakest links does`, () => {
      const nodes = gainsOf(fit({}), problem);
      const leavesOf = (node) =>
        node.sides ? [nodes[node.left], nodes[node.left + 1]].flatMap(leavesOf) : [node];
      const splitsOf = (node) =>
        node.sides ? [node, ...[nodes[node.left], nodes[node.left + 1]].flatMap(splitsOf)] : [];
      const strength = (node) => (node.risk - leafRisk(leavesOf(node))) / (leavesOf(node).length - 1);
      for (
        let weakest;
        (weakest = splitsOf(nodes[0]).sort((a, b) => strength(a) - strength(b))[0]) &&
        strength(weakest) <= price;
      )
        weakest.sides = null;
      const pruned = fit({ ccpAlpha: price });
      expect(pruned.nodeCount).toBe(2 * leavesOf(nodes[0]).length - 1);
      expect(pruned.nodeCount).toBeGreaterThan(3);
      expectNear(leafRisk(gainsOf(pruned, problem)), leafRisk(leavesOf(nodes[0])), 1e-12);
    });

    test(`${criterion}: maxLeafNodes keeps the splits that gain most, in turn`, () => {
      const nodes = gainsOf(fit({}), problem);
      const leaves = [nodes[0]];
      while (leaves.length < 9) {
        const { left } = leaves.sort((a, b) => a.gain - b.gain).pop();
        leaves.push(nodes[left], nodes[left + 1]);
      }
      const limited = fit({ maxLeafNodes: 9 });
      expect(limited.nodeCount).toBe(17);
      expectNear(leafRisk(gainsOf(limited, problem)), sum(leaves.map((leaf) => leaf.risk)), 1e-12);
    });

    test(`${criterion}: minImpurityDecrease stops at the first split that gains less`, () => {
      const nodes = gainsOf(fit({}), problem);
      const count = ({ gain, left }) => (gain >= price ? 1 + count(nodes[left]) + count(nodes[left + 1]) : 1);
      expect(count(nodes[0])).toBeGreaterThan(3);
      expect(fit({ minImpurityDecrease: price }).nodeCount).toBe(count(nodes[0]));
    });
  }
});

test('a bare 1 is refused as a number of features, with both of its meanings', () => {
  expectRefusal(() => new DecisionTreeRegressor({ maxFeatures: 1 }), InputError, /'all'.*\{ count: 1 \}/);
});

test('weights that overflow together with class weights are refused', () => {
  const model = new DecisionTreeClassifier({ classWeight: { 0: 1e200 } });
  expectRefusal(() => model.fit([[0], [1]], [0, 1], { sampleWeight: [1e200, 1] }), InputError, /too large/);
});

test.each([[[1, 0, 1]], [[2, 0, 0]], [[7, 0, 0]]])(
  'a saved tree with the children %j is refused',
  (children) => {
    const saved = new DecisionTreeClassifier().fit([[0], [1]], [0, 1]).toJSON();
    saved.state.trees.children.bytes = Buffer.from(Int32Array.from(children).buffer).toString('base64');
    expectRefusal(() => loadModel(saved), InputError, /damaged.*cycle/);
  },
);

test('exportText writes a tree as indented rules', () => {
  const model = new DecisionTreeClassifier().fit(column([1, 1, 1, 3, NaN, NaN, NaN]), [...'aabbccc']);
  expect(exportText(model, { featureNames: ['size'], decimals: 1, showWeights: true }).split('\n')).toEqual([
    '|--- size is not missing',
    '|   |--- size <= 2.0',
    '|   |   |--- weights: [2.0, 1.0, 0.0] class: a',
    '|   |--- size >  2.0',
    '|   |   |--- weights: [0.0, 1.0, 0.0] class: b',
    '|--- size is missing',
    '|   |--- weights: [0.0, 0.0, 3.0] class: c',
    '',
  ]);
  expect(exportText(model, { maxDepth: 0, classNames: [...'ABC'] })).toBe(
    '|--- x0 is not missing\n|   |--- truncated branch of depth 2\n|--- x0 is missing\n|   |--- class: C\n',
  );
  expect(exportText(new DecisionTreeRegressor().fit([[1], [1]], [2, 3]))).toBe('|--- value: [2.50]\n');
  expectRefusal(() => exportText(model, { featureNames: ['a', 'b'] }), InputError, /2 names.*needs 1/);
  expectRefusal(() => exportText({}), InputError, /DecisionTreeClassifier/);
});
