import { expect, test } from 'vitest';
import * as ml from '../../src/index.js';
import { dataAt, plotImportances } from '../../src/plot/index.js';
import { expectRefusal, range } from '../support/index.js';
import { expectPoints, select, texts } from './picture.js';

const records = range(20, (i) => ({ noise: i % 2, size: i }));
const X = records.map(Object.values);
const y = range(20, (i) => i >= 10);
const namesIn = (svg) => texts(svg, 'y-ticks').reverse();

test('bars run from 0 to their values, the largest first', () => {
  const svg = plotImportances({
    featureNames: [...'abc'],
    importancesMean: [-0.1, 0.6, 0.2],
    importancesStd: [0, 0.1, 0],
  });
  const spans = select(svg, 'bars', 'rect').map(({ x, y, width }) =>
    [+x, +x + +width].map((at) => dataAt(svg, at, +y)[0]),
  );
  expectPoints(
    spans,
    [
      [0, 0.6],
      [0, 0.2],
      [-0.1, 0],
    ],
    0.001,
  );
  expect(namesIn(svg)).toEqual([...'bca']);
});

test('names come from the options, or from the records through a pipeline or a search', () => {
  const tree = new ml.DecisionTreeClassifier();
  const pipeline = new ml.Pipeline([new ml.TableVectorizer(), tree]);
  const search = (estimator, paramGrid) => new ml.GridSearchCV({ estimator, paramGrid });
  const plots = [
    plotImportances(tree.fit(X, y), { featureNames: ['noise', 'size'] }),
    plotImportances(new ml.Pipeline([new ml.StandardScaler(), tree]).fit(X, y), {
      featureNames: ['noise', 'size'],
    }),
    plotImportances(pipeline.fit(records, y)),
    plotImportances(search(pipeline, { DecisionTreeClassifier: { maxDepth: [1] } }).fit(records, y)),
    plotImportances(
      new ml.Pipeline([new ml.TableVectorizer(), search(tree, { maxDepth: [1] })]).fit(records, y),
    ),
    plotImportances(ml.permutationImportance(pipeline, records, y)),
  ];
  expect(plots.map(namesIn)).toEqual(plots.map(() => ['size', 'noise']));
});

test('of many features the top ones are shown, and the title says so', () => {
  const svg = plotImportances({ featureImportances: range(500) });
  expect(namesIn(svg)).toEqual(range(20, (i) => `x${499 - i}`));
  expect(texts(svg)[0]).toMatch(/top 20 of 500/);
});

test('a model without importances is pointed to permutationImportance', () => {
  expectRefusal(() => plotImportances(new ml.GaussianNB().fit(X, y)), ml.InputError, /permutationImportance/);
  expectRefusal(() => plotImportances(new ml.RandomForestClassifier()), ml.NotFittedError);
});
