import { expect, test } from 'vitest';
import * as ml from '../../src/index.js';
import { plotTree } from '../../src/plot/index.js';
import { expectRefusal, randomRows, range } from '../support/index.js';
import { elements, texts } from './picture.js';

const X = range(4, (i) => [i]);
const boxesIn = (svg) =>
  elements(svg)
    .filter((node) => node.class === 'node')
    .map(({ children }) => children[0]);

test('splits show their tests and leaves their classes, with the rows that pass on the left', () => {
  const tree = new ml.DecisionTreeClassifier().fit(X, [...'abbb']);
  const svg = plotTree(tree, { featureNames: ['size'], classNames: ['A', 'B'] });
  expect(texts(svg, 'node')).toEqual(['size ≤ 0.5', 'n = 4', 'A', 'n = 1', 'B', 'n = 3']);
  const [, left, right] = boxesIn(svg);
  expect(+left.x).toBeLessThan(+right.x);
});

test('a branch that is cut off shows the mean or the majority of its rows', () => {
  const regressor = new ml.DecisionTreeRegressor().fit(X, [1, 2, 3, 10], { sampleWeight: [5, 1, 1, 1] });
  expect(texts(plotTree(regressor, { maxDepth: 0 }), 'node')).toEqual(['2.5', 'n = 8 · 4 leaves']);
  const classifier = new ml.DecisionTreeClassifier().fit(X, [...'babb']);
  expect(texts(plotTree(classifier, { maxDepth: 0 }), 'node')).toEqual(['b', 'n = 4 · 3 leaves']);
});

test('thresholds that are close keep the digits that part them, and a long name is cut before they are', () => {
  const tree = new ml.DecisionTreeRegressor().fit([[100.001], [100.003], [100.005]], [1, 2, 9]);
  const tests = texts(plotTree(tree, { featureNames: ['x'.repeat(99)] }), 'node').filter((line) =>
    line.includes('≤'),
  );
  expect(tests.map((line) => line.replace(/x+/, ''))).toEqual(['… ≤ 100.004', '… ≤ 100.002']);
});

test('a split on whether a value is missing says so', () => {
  const tree = new ml.DecisionTreeClassifier().fit([[1], [2], [null]], [...'aab']);
  expect(texts(plotTree(tree), 'node')[0]).toBe('x0 is present');
});

test('a deep tree is cut to a readable size, and no boxes overlap at any depth', () => {
  const tree = new ml.DecisionTreeRegressor().fit(randomRows(3000, 2), randomRows(3000, 1, 1).flat());
  expect(boxesIn(plotTree(tree)).length).toBeLessThan(20);
  expect(texts(plotTree(tree))[0]).toMatch(`of ${tree.depth}`);
  const boxes = boxesIn(plotTree(tree, { maxDepth: 8 }));
  expect(boxes.length).toBeGreaterThan(30);
  expect(
    boxes.filter((box, i) => box.y === boxes[i + 1]?.y && +box.x + +box.width > +boxes[i + 1].x),
  ).toEqual([]);
  expectRefusal(() => plotTree(tree, { maxDepth: 999 }), ml.CapacityError, /Lower maxDepth/);
});

test('only a fitted tree is drawn', () => {
  expectRefusal(() => plotTree(new ml.DecisionTreeClassifier()), ml.NotFittedError);
  expectRefusal(
    () => plotTree(new ml.RandomForestRegressor().fit(X, range(4))),
    ml.InputError,
    /got RandomForestRegressor/,
  );
});

test.each([
  [() => [new ml.StandardScaler()], 'x2'],
  [() => [new ml.MinMaxScaler(), new ml.VarianceThreshold(), new ml.SimpleImputer()], 'x2'],
  [() => [new ml.TableVectorizer()], 'year'],
  [() => [new ml.Pipeline([new ml.TableVectorizer({ scale: false }), new ml.MinMaxScaler()])], 'year'],
])(
  'a threshold is in the units of X, whatever scaled it, and is not rounded past a value (%#)',
  (make, name) => {
    const rows = range(4, (i) =>
      name === 'year' ? { kind: 'ab'[i % 2], year: 2007 + i } : [1, i % 2, 2007 + i],
    );
    const model = new ml.Pipeline([...make(), new ml.DecisionTreeClassifier()]).fit(rows, [...'aabb']);
    expect(texts(plotTree(model), 'node')[0]).toBe(`${name} ≤ 2008.5`);
  },
);
