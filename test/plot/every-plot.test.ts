// What all plots promise.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as ml from '../../src/index.js';
import * as plot from '../../src/plot/index.js';
import { CandidateElimination } from '../../src/theory/index.js';
import { expectRefusal, range } from '../support/index.js';
import { elements, parse, select, texts } from './picture.js';

const X = range(12, (i) => [i, (i * 5) % 7]);
const x = X.map(([value]) => [value]);
const heights = X.map(([, value]) => value);
const labelled = (word) => range(12, (i) => (i < 6 ? word : 'other'));
const treeOf = (word) => new ml.DecisionTreeClassifier().fit(X, labelled(word));
const scores = { trainScores: [[1], [0.9]], testScores: [[0.5], [0.7]] };

/** The arguments of each plot, with `word` wherever the data can hold text. */
const ARGUMENTS = {
  plotClusters: () => [new ml.KMeans({ nClusters: 2 }).fit(X), X],
  plotConfusionMatrix: (word) => [labelled(word), labelled(word)],
  plotCostHistory: () => [[3, 2, 1]],
  plotCostSurface: () => [ml.costSurface(x, heights)],
  plotDecisionBoundary: (word) => [treeOf(word), X, labelled(word)],
  plotFit: () => [new ml.LinearRegression().fit(x, heights), x, heights],
  plotImportances: (word) => [{ featureNames: [word], importancesMean: [1], importancesStd: [0] }],
  plotLearningCurve: () => [{ trainSizes: [5, 10], ...scores }],
  plotRoc: (word) => [labelled(word), heights],
  plotSignals: () => [X],
  plotTree: (word) => [treeOf(word)],
  plotValidationCurve: (word) => [{ paramName: word, paramRange: [word, null], ...scores }],
  plotVersionSpace: (word) => [new CandidateElimination().fit([{ a: word }, { a: 'other' }], [true, false])],
};

test('every plot is listed here', () => {
  expect(
    Object.keys(plot)
      .filter((name) => name.startsWith('plot'))
      .sort(),
  ).toEqual(Object.keys(ARGUMENTS));
});

describe.for(Object.keys(ARGUMENTS))('%s', (name) => {
  const draw = (options = {}, word = 'word') => plot[name](...ARGUMENTS[name](word), options);

  test('is an image with a title and a description, and no id to clash in a page', () => {
    const root = parse(draw());
    expect(root).toMatchObject({ name: 'svg', xmlns: 'http://www.w3.org/2000/svg', role: 'img' });
    expect(root.children.slice(0, 2)).toMatchObject([
      { name: 'title', text: expect.stringMatching(/\w/) },
      { name: 'desc', text: expect.stringMatching(/\w/) },
    ]);
    expect(elements(draw()).filter(({ id }) => id)).toEqual([]);
    expect(parse(draw({ title: '' })).children[0].text).toBe(root.children[0].text);
    expect(texts(draw({ title: '' }))).toHaveLength(texts(draw()).length - 1);
  });

  test('keeps text as text', () => {
    const word = '"><b a="1">&amp;';
    const svg = draw({ title: word }, word);
    expect(parse(svg).children[0].text).toBe(word);
    expect(select(svg, null, 'b')).toEqual([]);
    expect(draw({ title: 'a\0\ud800b' }, 'a\0\ud800b')).not.toMatch(/\p{Cc}|\p{Cs}/u);
  });

  test('has the size and the theme asked for', () => {
    for (const [width, height] of [
      [200, 160],
      [1500, 300],
    ])
      expect(parse(draw({ width, height }))).toMatchObject({ width: `${width}`, height: `${height}` });
    expect(parse(draw()).color).toBeUndefined();
    const [light, dark] = ['light', 'dark'].map((theme) => parse(draw({ theme })));
    expect([light, dark].map(({ children }) => children[2].fill)).toEqual(['#ffffff', '#14181e']);
    expect(light.color).not.toBe(dark.color);
    expect(texts(draw({ legend: false }), 'legend')).toEqual([]);
  });

  test('refuses bad options and senseless arguments', () => {
    expectRefusal(() => draw({ titel: 'a' }), ml.InputError, /Did you mean title/);
    expectRefusal(() => draw({ width: NaN }), ml.InputError, /width/);
    expectRefusal(() => draw({ xRange: [1, 1] }), ml.InputError, /xRange/);
    const [, ...rest] = ARGUMENTS[name]('word');
    for (const junk of [undefined, null, 3, 'text', {}, [], [{}], [[]], new ml.StandardScaler().fit(X)])
      expectRefusal(() => plot[name](junk, ...rest), ml.InputError);
  });
});

test('a long label is cut short and kept as a tooltip, and a long legend is counted', () => {
  const word = 'long '.repeat(100);
  const svg = plot.plotDecisionBoundary(...ARGUMENTS.plotDecisionBoundary(word));
  expect(select(svg, 'legend', 'text')[0]).toMatchObject({
    text: expect.stringMatching(/^.{20,60}…$/),
    children: [{ text: word }],
  });
  const many = range(300, (i) => [i, i % 9]);
  const legend = texts(plot.plotClusters(new ml.KMeans({ nClusters: 200 }).fit(many), many), 'legend');
  expect(legend.at(-1)).toBe(`and ${201 - (legend.length - 1)} more`);
});

test('any finite numbers make a sound picture, whose ticks all differ', async () => {
  const values = fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), {
    minLength: 1,
    maxLength: 5,
  });
  const property = fc.property(values, fc.constantFrom('auto', 'linear', 'log'), (costs, yScale) => {
    const ticks = texts(plot.plotCostHistory(costs, { yScale }), 'y-ticks');
    expect(new Set(ticks).size).toBe(ticks.length);
    expect(ticks.length).toBeGreaterThan(0);
    expect(ticks.join()).not.toMatch(/NaN|Infinity/);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});
