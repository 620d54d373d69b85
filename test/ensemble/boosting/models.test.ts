import { expect, test } from 'vitest';
import { holdOut } from '../../../src/core/hold-out.js';
import { Random } from '../../../src/core/random.js';
import { arrange } from '../../../src/ensemble/boosting/rows.js';
import {
  HistGradientBoostingClassifier,
  HistGradientBoostingRegressor,
  InputError,
  NumericalError,
} from '../../../src/index.js';
import { complete } from '../../../src/runtime/work.js';
import { expectNear, expectRefusal, onBothBackends, randomRows, range } from '../../support/index.js';

const X = randomRows(400, 3);
const noise = randomRows(400, 1, 7).flat();
const y = X.map(([a, b], i) => a + Math.sin(3 * b) + noise[i]);
const labels = y.map((value) => (value < -1 ? 'low' : value < 1 ? 'mid' : 'high'));
const regressor = (options) => new HistGradientBoostingRegressor({ maxIter: 10, ...options });
const classifier = (options) => new HistGradientBoostingClassifier({ maxIter: 10, ...options });

onBothBackends('gradient boosting', () => {
  test('stops once the held-out loss has not improved for nIterNoChange rounds', () => {
    const model = regressor({ maxIter: 500, learningRate: 0.3, earlyStopping: true, nIterNoChange: 4 }).fit(
      X,
      y,
    );
    const scores = [...model.validationScore];
    expect(model.converged).toBe(true);
    expect(scores).toHaveLength(model.nIter + 1);
    expect(scores.at(-5)).toBeGreaterThan(Math.max(scores[0], ...scores.slice(-4)));
  });

  test('holds rows out by itself only above 10,000', () => {
    const held = (rows) =>
      regressor({ maxIter: 1 }).fit(
        range(rows, (i) => [i % 9]),
        range(rows),
      ).validationScore.length;
    expect([held(10_000), held(10_001)]).toEqual([0, 2]);
  });

  test('reports each round with its loss', () => {
    const reports = [];
    const model = regressor({ maxIter: 3 }).fit(X, y, { onProgress: (report) => reports.push(report) });
    expect(reports).toEqual([1, 2, 3].map((step) => ({ step, total: 3, cost: -model.trainScore[step] })));
  });

  test('a stage is the model of that many rounds', () => {
    const [long, short] = [5, 2].map((maxIter) => classifier({ maxIter }).fit(X, labels));
    expect([...long.stagedPredictProba(X)][1]).toEqual(short.predictProba(X));
    expect([...long.stagedPredict(X)].slice(4)).toEqual([long.predict(X)]);
    const [longer, shorter] = [5, 2].map((maxIter) =>
      regressor({ maxIter, loss: 'gamma' }).fit(X, y.map(Math.exp)),
    );
    expect([...longer.stagedPredict(X)][1]).toEqual(shorter.predict(X));
  });

  test('predictions follow a monotonic constraint that the data breaks', () => {
    const model = regressor({ monotonicCst: [1, -1, 0], learningRate: 0.5, minSamplesLeaf: 5 }).fit(X, y);
    for (const [col, direction] of [
      [0, 1],
      [1, -1],
    ]) {
      for (const row of X.slice(0, 20)) {
        const line = [...model.predict(range(60, (i) => row.with(col, direction * (i / 10 - 3))))];
        expect(line).toEqual(line.toSorted((a, b) => a - b));
      }
    }
    expect(model.score(X, y)).toBeGreaterThan(0.4);
  });

  test('without interactions the model is a sum over features', () => {
    const model = regressor({ interactionCst: 'noInteractions' }).fit(
      X,
      X.map(([a, b]) => a * b + a + b),
    );
    const [p, q, r, s] = model.predict([
      [1, 1, 0],
      [-1, -1, 0],
      [1, -1, 0],
      [-1, 1, 0],
    ]);
    expect(p).toBeGreaterThan(q + 1);
    expectNear(p + q, r + s, 1e-10);
  });

  test('maxFeatures draws by randomState', () => {
    const [a, b, c] = [0, 0, 1].map((randomState) =>
      regressor({ maxFeatures: 0.3, randomState }).fit(X, y).predict(X),
    );
    expect(a).toEqual(b);
    expect(a).not.toEqual(c);
  });

  test('the units of the targets and of the weights do not matter', () => {
    const fitted = (unit, weight) =>
      regressor({ earlyStopping: true, nIterNoChange: 2 })
        .fit(
          X,
          y.map((value) => unit * value),
          { sampleWeight: y.map(() => weight) },
        )
        .predict(X)
        .map((value) => value / unit);
    for (const [unit, weight] of [
      [1e-12, 1],
      [1e100, 1],
      [1, 2 ** -40],
      [1, 2 ** 300],
    ])
      expectNear(fitted(unit, weight), fitted(1, 1), 1e-9);
  });

  test('rows without weight do not move the model', () => {
    const sampleWeight = y.map((_, i) => Number(i % 4 > 0));
    const spoiled = y.map((value, i) => (sampleWeight[i] ? value : 1e6));
    for (const loss of ['squaredError', 'absoluteError']) {
      const [a, b] = [y, spoiled].map((targets) =>
        regressor({ loss, earlyStopping: true }).fit(X, targets, { sampleWeight }),
      );
      expect(a.predict(X)).toEqual(b.predict(X));
    }
  });

  test('a loss stays right where the odds overflow', () => {
    const column = range(100, (i) => [Number(i < 50)]);
    const mostly = range(100, (i) => i > 0 && i <= 50);
    const model = classifier({ maxIter: 1, learningRate: 1000 }).fit(column, mostly);
    expectNear(model.trainScore[1], -(2 * 1920) / 100, 1e-9);
  });

  test('constant and wholly missing columns, and a class of one row, are taken as they come', () => {
    const padded = X.map((row) => [NaN, 5, ...row]);
    const rare = labels.with(0, 'rare');
    const model = classifier({ categoricalFeatures: [0], earlyStopping: true }).fit(padded, rare);
    expect(model.predictProba(padded)).toEqual(
      classifier({ earlyStopping: true }).fit(X, rare).predictProba(X),
    );
  });

  test.each([
    [{ categoricalFeatures: [3] }, /column 3.*0 to 2/],
    [{ categoricalFeatures: [true] }, /each of the 3 columns/],
    [{ categoricalFeatures: [1] }, /Column 1.*more categories than maxBins/],
    [{ categoricalFeatures: [1], monotonicCst: [0, 1, 0] }, /Column 1 is categorical/],
    [{ monotonicCst: [1] }, /each of the 3 columns/],
    [{ interactionCst: [[0, 9]] }, /column 9/],
    [{ loss: 'quantile' }, /needs the option quantile/],
    [{ loss: 'poisson' }, /y at row \d+ is -.*0 or more/],
    [{ maxBins: 256 }, /2 to 255/],
    [{ maxFeatures: 1 }, /'all'/],
  ])('%j is refused', (options, message) => {
    expectRefusal(() => regressor(options).fit(X, y), InputError, message);
  });

  test('a fit that overflows says what to change', () => {
    expectRefusal(() => regressor({ learningRate: 1e200 }).fit(X, y), NumericalError, /learningRate/);
    expectRefusal(
      () =>
        regressor({ loss: 'poisson' }).fit(
          X,
          y.map(() => 0),
        ),
      InputError,
      /Every y/,
    );
  });
});

test('the rows held out are the same share of each class', () => {
  const strata = Int32Array.from(range(1001, (i) => (i === 1000 ? 2 : Number(i < 100))));
  const { places, training } = arrange(1001, complete(holdOut(1001, strata, null, 0.2, new Random(0))));
  const held = [0, 1, 2].map(
    (stratum) => strata.filter((own, i) => own === stratum && places[i] >= training).length,
  );
  expect(held).toEqual([180, 20, 0]);
  expect([...places.toSorted()]).toEqual(range(1001));
});
