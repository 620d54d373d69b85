import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  configure,
  CsrMatrix,
  InputError,
  loadModel,
  NumericalError,
  Perceptron,
  SGDClassifier,
  SGDRegressor,
} from '../../../src/index.js';
import {
  expectNear,
  expectRefusal,
  flat,
  onBothBackends,
  randomRows,
  range,
  warnings,
} from '../../support/index.js';
import { waves } from '../../support/waves.js';

const { X, targets, sampleWeight } = waves;
const MODELS = { Perceptron, SGDClassifier, SGDRegressor };
const parameters = (model) => flat([model.coef, model.intercept]);

/** scikit-learn 1.9.1's coef_ and intercept_ after four epochs in order. */
const PARAMETERS = [
  ['SGDRegressor', 'numbers', {}, [0.267017034, 0.0367286155, 0.00409586045, 0.151838223]],
  [
    'SGDRegressor',
    'numbers',
    { loss: 'huber', epsilon: 0.5 },
    [0.128199452, 0.00544918915, -0.018537408, 0.0444319924],
  ],
  [
    'SGDRegressor',
    'numbers',
    { loss: 'epsilonInsensitive', penalty: 'l1', alpha: 0.05 },
    [0.248688121, 0.0, -0.0383163987, 0.0898107033],
  ],
  [
    'SGDRegressor',
    'numbers',
    { loss: 'squaredEpsilonInsensitive', penalty: 'elasticnet', alpha: 0.1 },
    [0.41898289, 0.0617059668, 0.00757734601, 0.231493021],
  ],
  [
    'SGDRegressor',
    'numbers',
    { average: 30, alpha: 0.1, learningRate: 'constant', eta0: 0.05 },
    [0.826140562, 0.127638028, 0.000328735509, 0.295338528],
  ],
  [
    'SGDRegressor',
    'numbers',
    { fitIntercept: false, penalty: null },
    [0.26798114, 0.0363845553, 0.00793786766, 0.0],
  ],
  [
    'SGDRegressor',
    'numbers',
    { loss: 'epsilonInsensitive', learningRate: 'pa2', eta0: 0.1, penalty: null },
    [1.01675089, -0.156861234, -0.0673371712, 0.857463165],
  ],
  ['SGDClassifier', 'two', {}, [14.0086154, -13.2638533, -10.9528856, 9.2950315]],
  [
    'SGDClassifier',
    'two',
    { loss: 'logLoss', alpha: 0.01 },
    [1.9920849, -0.42277154, -0.758632565, 0.332470617],
  ],
  [
    'SGDClassifier',
    'two',
    { loss: 'modifiedHuber', alpha: 0.1 },
    [0.660071867, -0.196938857, -0.358611248, 0.225290197],
  ],
  [
    'SGDClassifier',
    'two',
    { loss: 'squaredHinge', learningRate: 'constant', eta0: 0.05 },
    [0.712372531, -0.055383093, -0.205626888, 0.0271658962],
  ],
  [
    'SGDClassifier',
    'two',
    { classWeight: { '0': 3 }, average: true },
    [52.1289274, 8.22296556, -6.38731359, -38.711109],
  ],
  [
    'SGDClassifier',
    'two',
    { learningRate: 'pa1', eta0: 0.5, penalty: null },
    [1.48715281, -0.0768325147, 0.28399707, 0.0565654461],
  ],
  [
    'SGDClassifier',
    'three',
    { classWeight: { '0': 2, '1': 0.5, '2': 3 }, alpha: 0.1 },
    [
      -1.5432734, 0.0382703403, 0.137282232, 0.0224782623, -0.109232537, -0.100339756, 1.10945623,
      -0.485806429, -0.674021032, -0.0239649414, -1.12782066, 0.583697239,
    ],
  ],
  ['Perceptron', 'two', {}, [0.583146281, -1.83913199, -0.525675488, 1.0]],
  [
    'Perceptron',
    'three',
    { penalty: 'l2', alpha: 0.01 },
    [
      -2.81585151, 1.34358089, 1.44503845, 0.169880146, -0.588083518, -0.378426162, 0.931341292, 0.395606723,
      -0.421304843, -3.0, -2.0, 1.0,
    ],
  ],
];

onBothBackends('stochastic gradient descent', () => {
  test.each(PARAMETERS)("%s on %s with %o takes scikit-learn's steps", (type, kind, options, expected) => {
    for (const table of [X, CsrMatrix.from(X)]) {
      const model = new MODELS[type]({ shuffle: false, maxIter: 4, tol: null, ...options });
      expectNear(parameters(model.fit(table, targets[kind], { sampleWeight })), expected, 1e-7);
    }
    expect(warnings).toEqual([]);
  });

  test('the average is the mean of the weights after each step, whatever the penalty and the zeros', async () => {
    const holed = X.map((row) => row.map((value) => (Math.abs(value) < 0.6 ? 0 : value)));
    const settings = fc.record({
      penalty: fc.constantFrom('l1', 'l2', 'elasticnet'),
      alpha: fc.constantFrom(0.01, 0.3, 6, 20),
    });
    const property = fc.property(settings, (given) => {
      const plain = new SGDRegressor({
        ...given,
        learningRate: 'constant',
        eta0: 0.1,
        shuffle: false,
        maxIter: 1,
      });
      const path = holed.map((row, i) =>
        parameters(plain.partialFit(CsrMatrix.from([row]), [targets.numbers[i]])),
      );
      const mean = range(4, (j) => path.reduce((sum, point) => sum + point[j], 0) / path.length);
      expectNear(
        parameters(plain.clone({ average: true }).fit(CsrMatrix.from(holed), targets.numbers)),
        mean,
        1e-8,
      );
    });
    await fc.assert(property, { numRuns: 20 });
  });

  test('empty columns of a sparse table keep a weight of 0, and change nothing else', () => {
    const { data, indices, indptr } = CsrMatrix.from(X);
    const wide = new CsrMatrix({
      rows: 24,
      cols: 5000,
      data,
      indptr,
      indices: indices.map((col) => 7 + 2000 * col),
    });
    const make = () => new SGDClassifier({ penalty: 'elasticnet', average: true, alpha: 0.01 });
    const [model, narrow] = [make().fit(wide, targets.three), make().fit(CsrMatrix.from(X), targets.three)];
    expect(model.coef.data.filter((weight) => weight !== 0)).toEqual(
      narrow.coef.data.filter((weight) => weight !== 0),
    );
    expectNear(
      model.partialFit(wide, targets.three).decisionFunction(wide),
      narrow.partialFit(X, targets.three).decisionFunction(X),
      1e-10,
    );
  });

  test.each([{}, { penalty: 'l1', average: 30 }])(
    'partialFit with %o goes on alike after saving, and follows fit',
    (given) => {
      const options = { alpha: 0.02, maxIter: 3, tol: null, ...given };
      const kept = new SGDClassifier(options);
      let saved = kept.clone();
      for (let epoch = 0; epoch < 3; epoch++) {
        kept.partialFit(X, targets.three, { classes: [0, 1, 2] });
        saved = loadModel(JSON.stringify(saved.partialFit(X, targets.three, { classes: [0, 1, 2] })));
      }
      expect(saved.toJSON()).toEqual(kept.toJSON());
      expectNear(parameters(kept), parameters(kept.clone().fit(X, targets.three)), 1e-10);
    },
  );

  test('a descent that blows up is an error while its numbers are finite, one row at a time too', () => {
    const areas = [[1000], [2000], [3000], [4000]];
    expectRefusal(
      () => new SGDRegressor().fit(areas, [2, 4, 6, 8]),
      NumericalError,
      /Scale the features.*eta0/,
    );
    const model = new SGDRegressor();
    expectRefusal(() => areas.forEach((row) => model.partialFit([row], [row[0]])), NumericalError);
    expectRefusal(
      () => new SGDRegressor({ learningRate: 'constant', eta0: 3 }).fit(X, targets.numbers),
      NumericalError,
    );
    expectRefusal(() => new Perceptron().fit([[1e200], [-1e200]], [0, 1]), NumericalError);
  });

  test('one far row does not wreck the fit', () => {
    const rows = [...randomRows(300, 2), [300, -200]];
    const model = new SGDRegressor().fit(
      rows,
      rows.map(([a, b]) => a + 2 * b + 1),
    );
    expectNear(parameters(model), [1, 2, 1], 0.02);
  });

  test("the squared hinge stays bounded under the 'optimal' rate", () => {
    const model = new SGDClassifier({ loss: 'squaredHinge' }).fit(X, targets.two);
    expect(Math.max(...parameters(model).map(Math.abs))).toBeLessThan(10);
  });

  test('early stopping and an adaptive rate both end by themselves, near the truth', () => {
    const rows = randomRows(400, 2);
    const y = rows.map(([a, b]) => a - b);
    for (const options of [{ earlyStopping: true }, { learningRate: 'adaptive' }]) {
      const model = new SGDRegressor(options).fit(rows, y);
      expect(model.converged).toBe(true);
      expectNear(parameters(model), [1, -1, 0], 0.03);
    }
    const labels = rows.map(([a, b]) => (a > 0.5 ? 'east' : b > 0 ? 'north' : 'south'));
    expect(new SGDClassifier({ earlyStopping: true }).fit(rows, labels).score(rows, labels)).toBeGreaterThan(
      0.85,
    );
  });

  test('running out of epochs warns once', () => {
    expect(new SGDClassifier({ maxIter: 2 }).fit(X, targets.three).converged).toBe(false);
    expect(warnings).toEqual([{ code: 'not-converged', message: expect.stringMatching(/2 epochs/) }]);
  });

  test('probabilities follow the scores, and exist only for the losses that estimate them', () => {
    const links = {
      logLoss: (z) => 1 / (1 + Math.exp(-z)),
      modifiedHuber: (z) => (Math.max(-1, Math.min(1, z)) + 1) / 2,
    };
    for (const [loss, link] of Object.entries(links)) {
      for (const y of [targets.two, targets.three]) {
        const model = new SGDClassifier({ loss, alpha: 0.1 }).fit(X, y);
        const shares = model
          .decisionFunction(X)
          .toArray()
          .map((row) => (row.length > 1 ? row : [-row[0], row[0]]).map(link));
        const expected = shares.map((row) =>
          row.map((share) => share / row.reduce((sum, other) => sum + other)),
        );
        expectNear(model.predictProba(X), expected, 1e-12);
        expectNear(model.predictLogProba(X).data.map(Math.exp), expected, 1e-12);
      }
    }
  });
});

test('options that rule each other out are refused', () => {
  expectRefusal(() => new SGDClassifier({ alpha: 0 }), InputError, /optimal.*alpha/);
  expectRefusal(() => new SGDRegressor({ learningRate: 'pa1' }), InputError, /epsilonInsensitive/);
  expectRefusal(
    () => new Perceptron({ classWeight: 'balanced' }).partialFit(X, targets.two, { classes: [0, 1] }),
    InputError,
    /balanced/,
  );
});

test('any number of threads gives the same bits', () => {
  const rows = randomRows(3000, 30);
  const [alone, shared] = [1, 3].map((threads) => {
    configure({ threads });
    return new SGDClassifier({ maxIter: 60, tol: null })
      .fit(
        rows,
        range(3000, (i) => i % 6),
      )
      .toJSON();
  });
  expect(shared).toEqual(alone);
});
