import { expect, test } from 'vitest';
import { CapacityError, InputError, loadModel, Matrix, OneVsRestClassifier, SVC } from '../../src/index.js';
import { coupling } from '../../src/svm/platt.js';
import { expectNear, expectRefusal, flat, onBothBackends, randomRows, range } from '../support/index.js';
import { gram, plainKernel, ripples, sum } from './plain.js';

const { X, two, three, queries } = ripples;
const exact = (options) => new SVC({ tol: 1e-9, ...options });

onBothBackends('SVC', () => {
  test.for([
    [{}, [-0.13496, 2.21029, 0.83098, 2.22124, 1.13635, -0.2424], [16, 20, 13]],
    [{ kernel: 'linear', C: 3 }, [-0.15824, 2.17947, 0.93064, 2.27818, 1.16003, -0.28549], [15, 20, 12]],
    [
      { kernel: 'poly', degree: 2, coef0: 1 },
      [0.91519, 2.21434, -0.19784, 2.25104, 1.17624, -0.26889],
      [12, 20, 10],
    ],
    [
      { kernel: 'sigmoid', gamma: 0.1 },
      [-0.1089, 1.02121, 2.09814, 2.22983, 1.03781, -0.23379],
      [20, 20, 19],
    ],
    [
      { gamma: 'auto', classWeight: 'balanced' },
      [-0.14538, 2.19805, 0.86385, 2.23263, 1.14394, -0.25143],
      [17, 20, 15],
    ],
  ])('it has the scores and support of scikit-learn with %j', ([options, scores, nSupport]) => {
    const model = exact(options).fit(X, three);
    expectNear(model.decisionFunction(queries), scores, 1e-5);
    expect([...model.nSupport]).toEqual(nSupport);
  });

  test('its attributes are laid out as in scikit-learn', () => {
    const { intercept, support, supportVectors, dualCoef } = exact().fit(X, three);
    expectNear(intercept, [-0.3439, 0.12912, 0.60579], 1e-4);
    expect([...support.slice(0, 6)]).toEqual([0, 6, 18, 22, 23, 28]);
    expect(supportVectors.toArray()).toEqual(Array.from(support, (row) => X[row]));
    expectNear(
      dualCoef.toArray().map((row) => row.slice(0, 4)),
      [0.79715, 1, 1, 1, 0, 0.42098, 0, 0.03864],
      1e-4,
    );
  });

  test('the hard margin lies midway between the nearest rows', () => {
    const model = exact({ kernel: 'linear', C: Infinity }).fit(
      [
        [0, 0],
        [-2, 1],
        [3, 4],
        [7, 5],
      ],
      [0, 0, 1, 1],
    );
    expectNear([model.coef, model.intercept, model.margin], [6 / 25, 8 / 25, -1, 5], 1e-9);
    expect([...model.support]).toEqual([0, 2]);
    expectRefusal(() => new SVC().fit(X, two).coef, InputError, /kernel 'linear'/);
  });

  test('a precomputed kernel and a function give the model of the named kernel', () => {
    const kernel = plainKernel({ gamma: 0.7 });
    const scores = exact({ gamma: 0.7 }).fit(X, three).decisionFunction(queries);
    const given = loadModel(
      exact({ kernel: 'precomputed' })
        .fit(gram(kernel, X, X), three)
        .toBytes(),
    );
    expectNear(given.decisionFunction(gram(kernel, queries, X)), scores, 1e-7);
    expectNear(exact({ kernel }).fit(X, three).decisionFunction(queries), scores, 1e-7);
    expectRefusal(() => given.predict(queries), InputError, /3 columns.*60/);
  });

  test('a bad kernel is refused', () => {
    expectRefusal(() => new SVC({ kernel: 'precomputed' }).fit(X, two), InputError, /square.*60 x 3/);
    expectRefusal(() => new SVC({ kernel: () => NaN }).fit(X, two), InputError, /returned NaN/);
    expectRefusal(() => JSON.stringify(new SVC({ kernel: () => 1 })), InputError, /function/);
    for (const options of [{ C: 0 }, { gamma: -1 }, { degree: 1.5 }, { kernel: 'gauss' }])
      expectRefusal(() => new SVC(options), InputError, new RegExp(Object.keys(options)[0]));
  });

  test('each pair of many classes is the model of those two alone', () => {
    const rows = randomRows(170, 3);
    const y = range(170, (i) => i % 17);
    const model = exact({ gamma: 1, decisionFunctionShape: 'ovo' }).fit(rows, y);
    const last = exact({ gamma: 1 }).fit(
      rows.filter((_, i) => y[i] >= 15),
      y.filter((label) => label >= 15),
    );
    expectNear(
      model.decisionFunction(queries).column(135),
      flat(last.decisionFunction(queries)).map((score) => -score),
      1e-7,
    );
    expectRefusal(
      () =>
        new SVC().fit(
          randomRows(2002, 1),
          range(2002, (i) => i >> 1),
        ),
      CapacityError,
      /1001 classes/,
    );
  });

  test('breakTies makes predict follow the decision function', () => {
    const model = new SVC({ breakTies: true }).fit(
      randomRows(60, 2),
      range(60, (i) => i % 5),
    );
    const rows = randomRows(300, 2, 1);
    const best = model
      .decisionFunction(rows)
      .toArray()
      .map((row) => row.indexOf(Math.max(...row)));
    expect(model.predict(rows)).toEqual(best);
  });

  test('rows past one batch have the scores that they have alone', () => {
    const model = new SVC().fit(X, two);
    const rows = randomRows(4100, 3);
    expect(flat(model.decisionFunction(rows)).slice(-5)).toEqual(
      flat(model.decisionFunction(rows.slice(-5))),
    );
  });

  test('a class without weight is never predicted', () => {
    for (const probability of [false, true]) {
      const model = new SVC({ probability, classWeight: { 0: 0 } }).fit(X, three);
      expect(new Set(model.predict(X))).toEqual(new Set([1, 2]));
    }
    expectRefusal(() => new SVC({ classWeight: { 0: 0 } }).fit(X, two), InputError, /one class/);
  });

  test('constant rows go to the larger class', () => {
    for (const kernel of ['linear', 'poly', 'rbf', 'sigmoid'])
      expect(new SVC({ kernel }).fit(new Matrix(5, 2), [0, 1, 1, 1, 0]).predict([[0, 0]])).toEqual([1]);
  });

  test('it serves one class against the rest', () => {
    const scores = new OneVsRestClassifier({ estimator: exact() }).fit(X, three).decisionFunction(queries);
    expectNear(
      scores.column(2),
      exact()
        .fit(
          X,
          three.map((label) => label === 2),
        )
        .decisionFunction(queries),
      1e-9,
    );
  });

  test('probabilities come close to the true ones', () => {
    // Unit normals about −1 and 1 have the posterior sigmoid(2 x).
    const y = range(1000, (i) => i % 2);
    const rows = randomRows(1000, 1).map(([value], i) => [value + 2 * y[i] - 1]);
    const model = new SVC({ kernel: 'linear', probability: true }).fit(rows, y);
    const places = [-2, -0.5, 0, 0.5, 2];
    expectNear(
      model.predictProba(places.map((x) => [x])).column(1),
      places.map((x) => 1 / (1 + Math.exp(-2 * x))),
      0.06,
    );
  });

  test('probabilities of a handful of rows still side with the labels', () => {
    for (const count of [2, 3, 6]) {
      const [rows, y] = [
        range(count, (i) => [i]),
        range(count, (i) => Math.floor((i * Math.min(3, count)) / count)),
      ];
      const model = new SVC({ probability: true }).fit(rows, y);
      expect(model.predict(rows)).toEqual(y);
      expectNear(sum(flat(model.predictProba(rows))), count, 1e-12);
    }
  });
});

test('coupling recovers the probabilities that the pairs came from', () => {
  const p = [0.1, 0.25, 0.6, 0.05];
  const logOdds = p.flatMap((first, a) => p.slice(a + 1).map((second) => Math.log(first / second)));
  expectNear(coupling(Float64Array.from(logOdds.flatMap(() => [1, 0])), 4)(logOdds), p, 1e-12);
});
