import { expect, test } from 'vitest';
import {
  CapacityError,
  configure,
  InputError,
  loadModel,
  MLPClassifier,
  MLPRegressor,
  NumericalError,
} from '../../src/index.js';
import { readRows } from '../../src/core/rows.js';
import { shapeOf } from '../../src/neural/shape.js';
import { continueNetwork } from '../../src/neural/train.js';
import { appended } from '../../src/neural/trained.js';
import { complete } from '../../src/runtime/work.js';
import { expectNear, expectRefusal, onBothBackends, randomRows, range, warnings } from '../support/index.js';
import { waves } from '../support/waves.js';

const { X, targets, sampleWeight } = waves;

/** scikit-learn 1.9.1's loss_curve_, from θⱼ = cos(j²) / 2. */
const LOSS_CURVES = [
  ['numbers', {}, [0.751283297, 0.685190033, 0.633263437, 0.595164978]],
  ['two', { activation: 'tanh' }, [0.724094227, 0.687538093, 0.659018584, 0.634414562]],
  ['three', { activation: 'logistic', solver: 'sgd' }, [1.18393613, 1.16429354, 1.14012055, 1.12115707]],
  [
    'numbers',
    { activation: 'identity', solver: 'sgd', nesterovsMomentum: false },
    [0.825218841, 0.746712467, 0.663009345, 0.614220766],
  ],
  ['three', { solver: 'sgd', learningRate: 'invscaling' }, [1.16559371, 1.1437724, 1.12799678, 1.11623912]],
];

onBothBackends('training a network', () => {
  test.each(LOSS_CURVES)("the costs on %s with %o are scikit-learn's", (kind, given, expected) => {
    const { options } = new MLPRegressor({
      hiddenLayerSizes: [5, 4],
      shuffle: false,
      batchSize: 10,
      alpha: 0.1,
      learningRateInit: 0.02,
      ...given,
    });
    const examples = {
      X: readRows('X', X),
      targets: (kind === 'numbers' ? Float64Array : Int32Array).from(targets[kind]),
      outputs: kind === 'three' ? 3 : 1,
      weights: Float64Array.from(sampleWeight),
    };
    const theta = new Float64Array(shapeOf(options, 3, examples.outputs).parameterCount).map(
      (_, j) => Math.cos(j * j) / 2,
    );
    const plateau = { lowest: Infinity, stalled: 0, rate: 0.02 };
    let state = {
      theta,
      moments: [],
      costHistory: new Float64Array(0),
      plateau,
      nIter: 0,
      batches: 0,
      rowsSeen: 0,
      untrainedCost: 1,
    };
    for (let epoch = 0; epoch < 4; epoch++) state = complete(continueNetwork(examples, options, state));
    expectNear(state.costHistory, expected, 1e-8);
  });

  test.each(['relu', 'tanh', 'logistic'])(
    'L-BFGS learns XOR with %s units, and its cost never rises',
    (activation) => {
      const corners = [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
      ];
      const model = new MLPClassifier({ solver: 'lbfgs', hiddenLayerSizes: 16, activation }).fit(
        corners,
        [0, 1, 1, 0],
      );
      expect(model.predict(corners)).toEqual([0, 1, 1, 0]);
      expect(model.costHistory).toEqual(model.costHistory.sort().reverse());
    },
  );

  test('coefs and intercepts give the predictions, over more rows than one batch', () => {
    const model = new MLPRegressor({ hiddenLayerSizes: [6], maxIter: 2 }).fit(X, targets.numbers);
    const [[first, second], [hiddenBias, [bias]]] = [model.coefs, model.intercepts];
    const rows = randomRows(6000, 3);
    const unit = (row, u) =>
      Math.max(
        0,
        row.reduce((sum, x, j) => sum + x * first.get(j, u), hiddenBias[u]),
      );
    expectNear(
      model.predict(rows),
      rows.map((row) => range(6).reduce((sum, u) => sum + unit(row, u) * second.get(u, 0), bias)),
      1e-13,
    );
  });

  test.each([{}, { solver: 'sgd', learningRate: 'invscaling' }])(
    'partialFit with %o, saved and loaded between epochs, equals fit',
    (given) => {
      const options = { hiddenLayerSizes: [5], batchSize: 7, maxIter: 5, ...given };
      let model = new MLPClassifier(options);
      for (let epoch = 0; epoch < 5; epoch++)
        model = loadModel(model.partialFit(X, targets.three, { classes: [2, 1, 0] }).toBytes());
      expect(model.toJSON()).toEqual(new MLPClassifier(options).fit(X, targets.three).toJSON());
    },
  );

  test('partialFit refuses L-BFGS and early stopping', () => {
    expectRefusal(
      () => new MLPRegressor({ solver: 'lbfgs' }).partialFit(X, targets.numbers),
      InputError,
      /adam/,
    );
    expectRefusal(
      () => new MLPRegressor({ earlyStopping: true }).partialFit(X, targets.numbers),
      InputError,
      /earlyStopping/,
    );
  });

  test('early stopping ends after nIterNoChange idle epochs, with the weights of the best', () => {
    const options = {
      hiddenLayerSizes: [8],
      learningRateInit: 0.1,
      earlyStopping: true,
      validationFraction: 0.3,
      tol: 0,
    };
    const model = new MLPRegressor(options).fit(X, targets.numbers);
    const best = model.validationScores.indexOf(Math.max(...model.validationScores)) + 1;
    expect([model.converged, model.nIter]).toEqual([true, best + 11]);
    expect(model.coefs).toEqual(model.clone({ maxIter: best }).fit(X, targets.numbers).coefs);
  });

  test('an adaptive rate goes on where a constant one stops', () => {
    const constant = new MLPRegressor({
      hiddenLayerSizes: [],
      solver: 'sgd',
      learningRateInit: 0.1,
      batchSize: 4,
      maxIter: 500,
    }).fit(X, targets.numbers);
    const adaptive = constant.clone({ learningRate: 'adaptive' }).fit(X, targets.numbers);
    expect(adaptive.converged).toBe(true);
    expect(adaptive.nIter).toBeGreaterThan(constant.nIter);
    expect(adaptive.score(X, targets.numbers)).toBeGreaterThan(constant.score(X, targets.numbers));
  });

  test('running out of epochs warns, unless tol is 0', () => {
    new MLPRegressor({ maxIter: 2, tol: 0 }).fit(X, targets.numbers);
    expect(warnings).toEqual([]);
    expect(new MLPRegressor({ maxIter: 2 }).fit(X, targets.numbers).converged).toBe(false);
    expect(warnings).toEqual([{ code: 'not-converged', message: expect.stringMatching(/maxIter/) }]);
  });

  test('a blow-up is an error, finite or not, and leaves the model as it was', () => {
    const options = { hiddenLayerSizes: [], solver: 'sgd', learningRateInit: 10, maxIter: 6 };
    expectRefusal(
      () => new MLPRegressor(options).fit(X, targets.numbers),
      NumericalError,
      /learningRateInit/,
    );
    const model = new MLPRegressor().partialFit(X, targets.numbers);
    const before = model.toJSON();
    expectRefusal(() => model.partialFit([[1e200, 0, 0]], [1]), NumericalError, /Scale/);
    expect(model.toJSON()).toEqual(before);
  });

  test('a network too large for memory is refused before it starts', () => {
    expectRefusal(
      () => new MLPRegressor({ hiddenLayerSizes: [1e6, 1e6] }).fit(X, targets.numbers),
      CapacityError,
    );
  });
});

test('any number of threads gives the same bits', () => {
  const rows = randomRows(2000, 40);
  const [alone, shared] = [1, 3].map((threads) => {
    configure({ threads });
    return new MLPClassifier({ maxIter: 25 })
      .fit(
        rows,
        rows.map(([a, b]) => a * b > 0),
      )
      .toJSON();
  });
  expect(shared).toEqual(alone);
});

test('appending to a history twice gives two histories', () => {
  const start = appended(appended(new Float64Array(0), 1), 2);
  expect([appended(start, 3), appended(start, 4), start].map((history) => [...history])).toEqual([
    [1, 2, 3],
    [1, 2, 4],
    [1, 2],
  ]);
});
