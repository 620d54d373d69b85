// One model of each family, behind a TableVectorizer.
import * as ml from 'thetaml';

/** A kernel machine's time grows with the square of the rows. */
const MOST_KERNEL_ROWS = 25_000;

function classifiers({ y }) {
  return {
    'Logistic regression': new ml.LogisticRegression(),
    'Naive Bayes': new ml.GaussianNB({ varSmoothing: 0.1 }),
    'Nearest neighbours': new ml.KNeighborsClassifier(),
    'Support vector machine': y.length <= MOST_KERNEL_ROWS ? new ml.SVC() : new ml.LinearSVC(),
    'Neural network': new ml.MLPClassifier(networkFor(y)),
    'Decision tree': new ml.DecisionTreeClassifier({ maxDepth: 8 }),
    'Random forest': new ml.RandomForestClassifier(),
    AdaBoost: new ml.AdaBoostClassifier(),
    'Gradient boosting': new ml.HistGradientBoostingClassifier(),
  };
}

function regressors({ y }) {
  const mean = y.reduce((sum, value) => sum + value) / y.length;
  const spread = Math.sqrt(ml.meanSquaredError(y, new Float64Array(y.length).fill(mean)));
  return {
    'Ridge regression': new ml.Ridge(),
    'Nearest neighbours': new ml.KNeighborsRegressor(),
    // C and epsilon are in the target's units.
    ...(y.length <= MOST_KERNEL_ROWS && {
      'Support vector machine': new ml.SVR({ C: spread, epsilon: spread / 5 }),
    }),
    'Neural network': new ml.MLPRegressor(networkFor(y)),
    'Decision tree': new ml.DecisionTreeRegressor({ maxDepth: 8 }),
    'Random forest': new ml.RandomForestRegressor(),
    AdaBoost: new ml.AdaBoostRegressor(),
    'Gradient boosting': new ml.HistGradientBoostingRegressor(),
  };
}

function networkFor(y) {
  return { hiddenLayerSizes: [32], learningRateInit: 0.01, earlyStopping: y.length > 500, maxIter: 1000 };
}

export function candidatesFor(table) {
  const estimators = table.task === 'classification' ? classifiers(table) : regressors(table);
  return Object.entries(estimators).map(([name, estimator]) => ({
    name,
    model: new ml.Pipeline([new ml.TableVectorizer(), estimator]),
  }));
}

/** The score to beat. */
export function baselineFor({ y, task }) {
  if (task === 'regression') return 'Always guessing the mean would score 0.';
  const counts = new Map();
  for (const label of y) counts.set(label, (counts.get(label) ?? 0) + 1);
  const [label, count] = [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  return `Always guessing ${label} would score ${(count / y.length).toFixed(3)}.`;
}
