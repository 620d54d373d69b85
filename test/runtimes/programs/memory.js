// memory.js SCENARIO BACKEND THREADS: runs one scenario, and prints what it saw as JSON.
import { setTimeout } from 'node:timers/promises';
import * as thetaml from 'thetaml';
import { cholesky, eigh, inverse, matmul, qr, svd, transpose } from 'thetaml/linalg';

const { configure, LinearRegression, Ridge, runtimeInfo } = thetaml;
const residentMiB = () => process.memoryUsage.rss() / 2 ** 20;

/** A table of bytes, an eighth of the size that it has in the workspace, with y = 5 + Σ (j + 1) xⱼ. */
function plantedTable(rows, cols) {
  const data = new Int8Array(rows * cols);
  const y = new Float64Array(rows).fill(5);
  for (let i = 0, at = 0, state = 1; i < rows; i++) {
    for (let j = 0; j < cols; j++) {
      state = (Math.imul(state, 1664525) + 1013904223) | 0;
      y[i] += (j + 1) * (data[at++] = state >> 24);
    }
  }
  return { X: { rows, cols, data }, y };
}

function largestError({ coef, intercept }) {
  return Math.max(Math.abs(intercept - 5), ...coef.map((value, j) => Math.abs(value - (j + 1))));
}

function errorOf(action) {
  try {
    action();
    return null;
  } catch (error) {
    return { name: error.name, message: error.message };
  }
}

/** By name, what linear algebra and each estimator make of one small table. Those that need other input are left out. */
function smallAnswers() {
  const { data } = plantedTable(120, 6).X;
  const X = Array.from({ length: 120 }, (_, i) =>
    Array.from(data.subarray(6 * i, 6 * i + 6), (value) => Math.abs(value) / 128),
  );
  const y = X.map(([a, b]) => Number(a > b));
  const gram = matmul(transpose(X), X);
  const answers = { linalg: JSON.stringify([qr(X), svd(X), eigh(gram), cholesky(gram), inverse(gram)]) };
  for (const [name, Class] of Object.entries(thetaml).filter(([, value]) => value.load)) {
    try {
      const model = new Class().fit(X, y);
      answers[name] = JSON.stringify([model, model.predict?.(X), model.transform?.(X)]);
    } catch (error) {
      if (error.name !== 'InputError') throw error;
    }
  }
  return answers;
}

const scenarios = {
  /** A third of the fits throw. Each is lent about 100 kB, so that a leak in any kind would show. */
  repeated() {
    const { X, y } = plantedTable(2000, 5);
    const withNaN = y.with(1999, NaN);
    const errors = {};
    const fits = [
      ...['normal', 'qr', 'svd'].map((solver) => () => new Ridge({ solver }).fit(X, y)),
      () => new LinearRegression({ solver: 'gd', maxIter: 5, tol: 0 }).fit(X, y),
      () => new LinearRegression().fit(X, withNaN),
      () => new LinearRegression({ solver: 'gd', learningRate: 1e6 }).fit(X, y),
    ];
    let settled;
    for (let i = 0; i < 10_000; i++) {
      if (i === 2000) settled = residentMiB();
      const name = errorOf(fits[i % fits.length])?.name;
      if (name) errors[name] = (errors[name] ?? 0) + 1;
    }
    return { errors, grownMiB: residentMiB() - settled };
  },

  /** Twice, since the second round starts from what the first left behind. */
  async idle() {
    const { X, y } = plantedTable(2_000_000, 20);
    const before = residentMiB();
    const rounds = [];
    for (let round = 0; round < 2; round++) {
      const error = largestError(new LinearRegression().fit(X, y));
      const busyMiB = residentMiB() - before;
      // Less than the 8 s after which V8 may collect an idle heap by itself.
      for (let waits = 0; waits < 24 && residentMiB() - before > busyMiB / 4; waits++) await setTimeout(250);
      rounds.push({ error, busyMiB, idleMiB: residentMiB() - before });
    }
    return { rounds };
  },

  /** A timer that holds nothing open fires only if something else does. */
  ending() {
    const { X, y } = plantedTable(500_000, 20);
    const error = largestError(new LinearRegression().fit(X, y));
    setTimeout(800, null, { ref: false }).then(() => console.error('The process is still running.'));
    return { error };
  },

  /** 2.5 GiB in the workspace. Jobs that start while it is there get addresses above 2 GiB. */
  large() {
    const { X, y } = plantedTable(42_000_000, 7);
    const low = smallAnswers();
    let high;
    const before = residentMiB();
    const model = new LinearRegression().fit(X, y, { onProgress: () => (high ??= smallAnswers()) });
    const sameAbove = Object.fromEntries(Object.keys(low).map((name) => [name, low[name] === high[name]]));
    return { error: largestError(model), busyMiB: residentMiB() - before, sameAbove };
  },

  /** Options that would fill any memory, or run for years. */
  exploding() {
    const { X, y } = plantedTable(40, 30);
    const labels = y.map((value) => Number(value > 0));
    const many = Array.from({ length: 1000 }, (_, i) => i + 1);
    const tree = new thetaml.DecisionTreeClassifier();
    const optionsOf = {
      PolynomialFeatures: [{ degree: 50 }, { degree: 1e9 }],
      RandomForestClassifier: [{ nEstimators: 1e9 }, { maxSamples: 1e12 }],
      ExtraTreesRegressor: [{ nEstimators: 1e9 }],
      BaggingClassifier: [
        { nEstimators: 1e9 },
        { maxSamples: 1e12 },
        { maxFeatures: 1e9, bootstrapFeatures: true },
      ],
      AdaBoostRegressor: [{ nEstimators: 1e9 }],
      HistGradientBoostingClassifier: [{ maxIter: 1e9 }],
      MLPClassifier: [[1e9], [1e5, 1e5], [2e4, 1e4], many.map(() => 1e3)].map((hiddenLayerSizes) => ({
        hiddenLayerSizes,
      })),
      MLPRegressor: [{ hiddenLayerSizes: [1e4, 1e4], solver: 'lbfgs' }],
      KMeans: [{ nInit: 1e9 }, { nClusters: 1e9 }],
      MiniBatchKMeans: [{ nInit: 1e9 }],
      SVC: [{ kernel: 'poly', degree: 1e9 }],
      GridSearchCV: [
        { estimator: tree, paramGrid: { maxDepth: many, maxLeafNodes: many, randomState: many } },
        { estimator: tree, paramGrid: {}, cv: 1e9 },
      ],
      RandomizedSearchCV: [
        {
          estimator: tree,
          paramDistributions: { ccpAlpha: { distribution: 'uniform', low: 0, high: 1 } },
          nIter: 1e9,
        },
      ],
    };
    const before = residentMiB();
    const outcomes = Object.entries(optionsOf).flatMap(([name, list]) =>
      list.map((options, k) => [
        `${name} ${k}`,
        errorOf(() => new thetaml[name](options).fit(X, labels))?.name,
      ]),
    );
    const unrefused = outcomes.filter(([, error]) => error !== 'InputError' && error !== 'CapacityError');
    return { unrefused, grownMiB: process.resourceUsage().maxRSS / 1024 - before };
  },

  /** 4.47 GiB in the workspace, from a table that is never touched. A small fit follows. */
  tooLarge() {
    const [rows, cols] = [6_000_000, 99];
    const before = residentMiB();
    const refusal = errorOf(() =>
      new LinearRegression().fit({ rows, cols, data: new Int8Array(rows * cols) }, new Int8Array(rows)),
    );
    const grownMiB = residentMiB() - before;
    const { X, y } = plantedTable(1_000_000, 9);
    return { refusal, grownMiB, error: largestError(new LinearRegression().fit(X, y)) };
  },
};

const [scenario, backend, threads] = process.argv.slice(2);
configure({ backend, threads: Number(threads), onWarning() {} });
console.log(JSON.stringify({ ...(await scenarios[scenario]()), backend: runtimeInfo().backend }));
