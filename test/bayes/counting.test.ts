import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  BernoulliNB,
  CountVectorizer,
  CsrMatrix,
  InputError,
  MultinomialNB,
  NumericalError,
  Pipeline,
} from '../../src/index.js';
import { expectNear, expectRefusal, onBothBackends, randomRows, range } from '../support/index.js';

// The worked example of Manning, Raghavan and Schütze's Introduction to Information Retrieval, chapter 13.
const DOCUMENTS = [
  'Chinese Beijing Chinese',
  'Chinese Chinese Shanghai',
  'Chinese Macao',
  'Tokyo Japan Chinese',
];
const jointOf = (model) => {
  const [words, bayes] = new Pipeline([new CountVectorizer(), model]).fit(DOCUMENTS, [
    true,
    true,
    true,
    false,
  ]).steps;
  return bayes
    .predictJointLogProba(words.transform(['Chinese Chinese Chinese Tokyo Japan']))
    .data.map(Math.exp);
};

test('MultinomialNB multiplies the smoothed shares of the words', () => {
  expectNear(jointOf(new MultinomialNB()), [(2 / 9) ** 5 / 4, (0.75 * (3 / 7) ** 3) / 14 ** 2], 1e-13);
});

test('BernoulliNB counts absent words too', () => {
  expectNear(jointOf(new BernoulliNB()), [(2 / 3) ** 6 / 4, 0.75 * 0.8 * 0.2 ** 2 * 0.6 ** 3], 1e-13);
});

onBothBackends('the counting models', () => {
  test('weighted batches, dense or sparse, add up to the sums of each class', async () => {
    const choices = [fc.constantFrom(MultinomialNB, BernoulliNB), fc.constantFrom(9, 6000), fc.nat(7)];
    await fc.assert(
      fc.property(...choices, (Model, rows, cut) => {
        const X = randomRows(rows, 5, cut).map((row) =>
          row.map((value) => Math.max(0, Math.round(2 * value))),
        );
        const [y, weights] = [range(rows, (i) => i % 3), range(rows, (i) => 1 + (i % 4))];
        const part = (from, to) => [
          y.slice(from, to),
          { sampleWeight: weights.slice(from, to), classes: [0, 1, 2] },
        ];
        const model = new Model().partialFit(CsrMatrix.from(X.slice(0, cut + 1)), ...part(0, cut + 1));
        model.predict(X);
        model.partialFit(X.slice(cut + 1), ...part(cut + 1));
        const most = Model === BernoulliNB ? 1 : Infinity;
        const sum = (c, j) =>
          X.reduce((all, row, i) => all + (y[i] === c) * weights[i] * Math.min(most, row[j]), 0);
        expect(model.featureCount.toArray()).toEqual(range(3, (c) => range(5, (j) => sum(c, j))));
        expect(model.predictProba(X)).toEqual(
          new Model().fit(X, y, { sampleWeight: weights }).predictProba(X),
        );
      }),
      { numRuns: 10 },
    );
  });

  test('a long document keeps its log-probability after the probability has vanished', () => {
    const model = new MultinomialNB().fit(
      [
        [2, 0],
        [0, 2],
      ],
      [0, 1],
    );
    expectNear(model.predictLogProba([[0, 5000]]), [-5000 * Math.log(3), 0], 1e-14);
  });

  test('without smoothing, a row that every class rules out goes to the one that it contradicts least', () => {
    for (const Model of [MultinomialNB, BernoulliNB]) {
      const model = new Model({ alpha: 0 }).fit(
        [
          [1, 1, 0],
          [0, 0, 1],
        ],
        [0, 1],
      );
      expect(model.featureLogProb.get(0, 2)).toBe(-Infinity);
      expect(
        model
          .predictProba([
            [0, 0, 1],
            [1, 1, 1],
          ])
          .toArray(),
      ).toEqual([
        [0, 1],
        [1, 0],
      ]);
    }
  });

  test('the priors are fitted, uniform or given', () => {
    const shares = (options) =>
      new MultinomialNB(options).fit([[1], [0], [1], [0]], [0, 0, 0, 1]).predictProba([[0]]);
    const all = [shares({ alpha: 0 }), shares({ fitPrior: false }), shares({ classPrior: [0, 1] })];
    expectNear(all, [0.75, 0.25, 0.5, 0.5, 0, 1], 1e-15);
  });

  test('binarize sets what is present', () => {
    const counts = (binarize, X) =>
      new BernoulliNB({ binarize }).fit(X, [0, 1]).featureCount.toArray().flat();
    expect(counts(2, CsrMatrix.from([[2], [3]]))).toEqual([0, 1]);
    expect(counts(-1, [[0], [-2]])).toEqual([1, 0]);
    expect(counts(null, [[0.25], [1]])).toEqual([0.25, 1]);
    expectRefusal(() => counts(null, [[0], [2]]), InputError, /row 1, column 0.*0 to 1/);
    expectRefusal(() => counts(-1, CsrMatrix.from([[0], [2]])), InputError, /toDense/);
  });

  test('a negative count is refused with its place, and so is a sum that overflows', () => {
    const bad = [
      [0, 0],
      [1, -3],
    ];
    const model = new MultinomialNB().fit(
      [
        [1, 0],
        [0, 1],
      ],
      [0, 1],
    );
    for (const X of [bad, CsrMatrix.from(bad)]) {
      expectRefusal(() => model.fit(X, [0, 1]), InputError, /row 1, column 1 is -3.*negative/);
      expectRefusal(() => model.predict(X), InputError, /row 1, column 1 is -3.*negative/);
    }
    expectRefusal(
      () =>
        model.fit(
          [
            [1e308, 1e308],
            [0, 1],
          ],
          [0, 1],
        ),
      NumericalError,
      /too large/,
    );
  });
});
