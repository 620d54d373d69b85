import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as thetaml from '../../src/index.js';
import { expectNear, expectRefusal, flat, range, warnings } from '../support/index.js';

const {
  accuracyScore,
  classificationReport,
  confusionMatrix,
  f1Score,
  logLoss,
  precisionScore,
  recallScore,
  rocAucScore,
  rocCurve,
} = thetaml;

const yTrue = [...'abcabcaabbca'];
const yPred = [...'abbacbaabcca'];
const sampleWeight = [1, 2, 0.5, 3, 1, 0, 2, 1, 1, 2, 1.5, 1];
const proba = new thetaml.Matrix(
  12,
  3,
  [
    0.6, 0.2, 0.2, 0.2, 0.5, 0.3, 0.3, 0.4, 0.3, 0.5, 0.1, 0.4, 0.1, 0.3, 0.6, 0.2, 0.6, 0.2, 0.4, 0.3, 0.3,
    0.3, 0.3, 0.4, 0.1, 0.8, 0.1, 0.4, 0.2, 0.4, 0.1, 0.2, 0.7, 0.7, 0.2, 0.1,
  ],
);

test.each([
  ['accuracyScore', yPred, {}, 0.666666666667],
  ['accuracyScore', yPred, { normalize: false, sampleWeight }, 12.5],
  ['precisionScore', yPred, { average: 'macro', sampleWeight }, 0.730158730159],
  ['precisionScore', yPred, { average: 'weighted', sampleWeight }, 0.863095238095],
  ['precisionScore', yPred, { average: null, sampleWeight }, [1, 0.857142857143, 0.333333333333]],
  ['precisionScore', yPred, { average: 'micro', labels: ['c', 'a'] }, 0.75],
  ['recallScore', yPred, { average: 'macro', sampleWeight }, 0.75],
  ['recallScore', yPred, { average: 'weighted', sampleWeight }, 0.78125],
  ['recallScore', yPred, { average: null, sampleWeight }, [1, 0.5, 0.75]],
  ['recallScore', yPred, { average: 'micro', labels: ['c', 'a'] }, 0.75],
  ['f1Score', yPred, { average: 'macro', sampleWeight }, 0.697705802969],
  ['f1Score', yPred, { average: 'weighted', sampleWeight }, 0.794534412955],
  ['f1Score', yPred, { average: null, sampleWeight }, [1, 0.631578947368, 0.461538461538]],
  ['f1Score', yPred, { average: 'micro', labels: ['c', 'a'] }, 0.75],
  [
    'precisionScore',
    yPred,
    { average: 'macro', labels: ['z', 'b'], zeroDivision: 1, sampleWeight },
    0.928571428571,
  ],
  [
    'confusionMatrix',
    yPred,
    {},
    [
      [5, 0, 0],
      [0, 2, 2],
      [0, 2, 1],
    ],
  ],
  [
    'confusionMatrix',
    yPred,
    { labels: ['c', 'b'], sampleWeight },
    [
      [1.5, 0.5],
      [3, 3],
    ],
  ],
  [
    'confusionMatrix',
    yPred,
    { labels: ['b', 'c'], normalize: 'true', sampleWeight },
    [
      [0.5, 0.5],
      [0.25, 0.75],
    ],
  ],
  [
    'confusionMatrix',
    yPred,
    { labels: ['b', 'c'], normalize: 'pred', sampleWeight },
    [
      [0.857142857143, 0.666666666667],
      [0.142857142857, 0.333333333333],
    ],
  ],
  [
    'confusionMatrix',
    yPred,
    { labels: ['b', 'c'], normalize: 'all', sampleWeight },
    [
      [0.375, 0.375],
      [0.0625, 0.1875],
    ],
  ],
  ['logLoss', proba, {}, 0.88172486615],
  ['logLoss', proba, { sampleWeight }, 0.822048858572],
  ['rocAucScore', proba, { multiClass: 'ovr', average: 'macro', sampleWeight }, 0.854848710317],
  ['rocAucScore', proba, { multiClass: 'ovr', average: 'weighted', sampleWeight }, 0.868582589286],
  ['rocAucScore', proba, { multiClass: 'ovr', average: 'micro', sampleWeight }, 0.824951171875],
  [
    'rocAucScore',
    proba,
    { multiClass: 'ovr', average: null, sampleWeight },
    [0.93359375, 0.791666666667, 0.839285714286],
  ],
  ['rocAucScore', proba, { multiClass: 'ovo', average: 'macro' }, 0.729166666667],
  ['rocAucScore', proba, { multiClass: 'ovo', average: 'weighted' }, 0.742534722222],
  [
    'rocCurve',
    proba,
    { posLabel: 'b', dropIntermediate: true },
    [
      [0, 0, 0.125, 0.125, 0.25, 0.5, 0.875, 1],
      [0, 0.25, 0.25, 0.5, 0.5, 0.75, 1, 1],
      [Infinity, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1],
    ],
  ],
  [
    'rocCurve',
    proba,
    { posLabel: 'b', dropIntermediate: false, sampleWeight },
    [
      [0, 0, 0, 0.05, 0.35, 0.7, 1],
      [0, 0.166666666667, 0.5, 0.5, 0.666666666667, 1, 1],
      [Infinity, 0.8, 0.5, 0.4, 0.3, 0.2, 0.1],
    ],
  ],
  [
    'precisionRecallCurve',
    proba,
    { posLabel: 'b', dropIntermediate: true },
    [
      [0.333333333333, 0.363636363636, 0.428571428571, 0.5, 0.666666666667, 0.5, 1, 1],
      [1, 1, 0.75, 0.5, 0.5, 0.25, 0.25, 0],
      [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8],
    ],
  ],
  [
    'precisionRecallCurve',
    proba,
    { posLabel: 'b', dropIntermediate: false, sampleWeight },
    [
      [0.375, 0.461538461538, 0.533333333333, 0.857142857143, 1, 1, 1],
      [1, 1, 0.666666666667, 0.5, 0.5, 0.166666666667, 0],
      [0.1, 0.2, 0.3, 0.4, 0.5, 0.8],
    ],
  ],
])('%s gives the answer of scikit-learn 1.9.1 (%#)', (name, second, options, expected) => {
  const result = thetaml[name](yTrue, second, options);
  const bounded = (values) => flat(values).map((value) => (value === Infinity ? -1 : value));
  expectNear(bounded(result.thresholds ? Object.values(result) : result), bounded(expected), 1e-11);
});

test('the report is laid out as in scikit-learn', () => {
  expect(classificationReport(yTrue, yPred)).toBe(`\
              precision    recall  f1-score   support

           a       1.00      1.00      1.00         5
           b       0.50      0.50      0.50         4
           c       0.33      0.33      0.33         3

    accuracy                           0.67        12
   macro avg       0.61      0.61      0.61        12
weighted avg       0.67      0.67      0.67        12
`);
  expect(
    classificationReport(yTrue, yPred, {
      labels: ['c', 'a'],
      targetNames: ['a rather long name', 'short'],
      digits: 3,
    }),
  ).toBe(`\
                    precision    recall  f1-score   support

a rather long name      0.333     0.333     0.333         3
             short      1.000     1.000     1.000         5

         micro avg      0.750     0.750     0.750         8
         macro avg      0.667     0.667     0.667         8
      weighted avg      0.750     0.750     0.750         8
`);
});

test('the report also comes as figures', () => {
  const { classes, accuracy } = classificationReport([0, 0, 1, 1], [0, 1, 1, 1], { outputDict: true });
  expect(classes[0]).toEqual({ label: 0, precision: 1, recall: 0.5, f1Score: 2 / 3, support: 2 });
  expect(accuracy).toBe(0.75);
});

test.each([
  [0, 1],
  [2, 10],
  ['ham', 'spam'],
  [false, true],
])('of %o and %o the second is positive, unless posLabel says otherwise', (no, yes) => {
  const [actual, predicted] = [
    [yes, yes, no, no],
    [yes, no, no, no],
  ];
  expect([precisionScore(actual, predicted), recallScore(actual, predicted)]).toEqual([1, 0.5]);
  expect(recallScore(actual, predicted, { posLabel: no })).toBe(1);
  const scores = [0.8, 0.35, 0.4, 0.1];
  for (const form of [scores, scores.map((p) => [p]), scores.map((p) => [1 - p, p])]) {
    expect(rocAucScore(actual, form)).toBe(0.75);
    expectNear(logLoss(actual, form), -Math.log(0.8 * 0.35 * 0.6 * 0.9) / 4, 1e-14);
  }
});

test('the area is the weighted share of pairs in the right order, a tie counting half', async () => {
  const row = fc.tuple(fc.boolean(), fc.constantFrom(-1e300, -1, -0, 0, 1e-300, 0.5, 2), fc.nat(3));
  await fc.assert(
    fc.property(fc.array(row, { maxLength: 40 }), (drawn) => {
      const rows = [[true, 0, 1], [false, 0.5, 2], ...drawn];
      let [won, total] = [0, 0];
      for (const [, a, u] of rows.filter(([label]) => label)) {
        for (const [, b, v] of rows.filter(([label]) => !label)) {
          won += (u * v * (Math.sign(a - b) + 1)) / 2;
          total += u * v;
        }
      }
      const [labels, scores, weights] = range(3, (j) => rows.map((each) => each[j]));
      expectNear(rocAucScore(labels, scores, { sampleWeight: weights }), won / total, 1e-13);
    }),
  );
});

test('0 / 0 is 0 with one warning, or what zeroDivision says without', () => {
  expect(precisionScore([0, 1], [0, 0], { zeroDivision: 1 })).toBe(1);
  expect(precisionScore([0, 1], [0, 0], { zeroDivision: NaN, average: 'macro' })).toBe(0.5);
  expect(f1Score([1, 1], [1, 1])).toBe(1);
  expect(warnings).toEqual([]);
  expect(f1Score([0, 0], [0, 0])).toBe(0);
  expect(warnings.map(({ code }) => code)).toEqual(['undefined-metric']);
});

test('labels names the columns where yTrue lacks a class, and a certain mistake costs a finite loss', () => {
  expectNear(logLoss(['c'], [[0.5, 0.25, 0.25]], { labels: ['a', 'b', 'c'] }), Math.log(4), 1e-15);
  expectNear(logLoss([0, 1], [1, 0]), 52 * Math.LN2, 1e-15);
  expect(warnings).toEqual([]);
  logLoss(
    [0, 1],
    [
      [0.5, 0.5],
      [0.5, 0.2],
    ],
  );
  expect(warnings[0].message).toMatch(/Row 1/);
});

test.each([
  [() => accuracyScore([0, 1], [0]), /2 rows.*1 value/],
  [() => accuracyScore([], []), /empty/],
  [() => accuracyScore([0, 1], ['0', '1']), /yPred at row 0.*one type/],
  [() => accuracyScore([0, 1], [0.2, 0.9]), /not scores/],
  [() => accuracyScore([0, 1], [0, 1], { sampleWeight: [1, -1] }), /row 1.*negative/],
  [() => accuracyScore([0, 1], [0, 1], { sample_weight: [1, 1] }), /sampleWeight/],
  [() => f1Score(yTrue, yPred), /Set average/],
  [() => f1Score(['a'], ['a']), /posLabel/],
  [() => f1Score([0, 1], [0, 1], { posLabel: '1' }), /one of the labels: 0, 1/],
  [() => confusionMatrix(yTrue, yPred, { labels: ['z'] }), /None of labels/],
  [() => classificationReport(yTrue, yPred, { targetNames: ['one'] }), /3 classes/],
  [() => logLoss([0, 1], [0.5, 2]), /row 1.*not a probability/],
  [
    () =>
      logLoss(
        [0, 1],
        [
          [0.2, 0.3, 0.5],
          [0.2, 0.3, 0.5],
        ],
      ),
    /3 columns.*labels/,
  ],
  [() => logLoss(yTrue, proba, { labels: ['c', 'b', 'a'] }), /sorted/],
  [() => logLoss(yTrue, proba, { labels: ['a', 'b', 'd'] }), /"c".*not in labels/],
  [() => rocAucScore([1, 1], [0.1, 0.2]), /only of 1/],
  [() => rocAucScore([0, 1], [0.1, NaN]), /yScore at row 1/],
  [() => rocAucScore(yTrue, proba.column(0)), /column for each/],
  [() => rocCurve([1, 1], [0.1, 0.2]), /no negative row/],
  [() => rocCurve(yTrue, proba), /posLabel/],
])('input without an answer is refused (%#)', (call, message) => {
  expectRefusal(call, thetaml.InputError, message);
});
