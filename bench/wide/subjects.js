/**
 * @typedef {object} Subject An estimator or a function that scikit-learn, or numpy, has too.
 * @property {string} name
 * @property {number} rows Its usual size: about a tenth of a second for scikit-learn.
 * @property {'classes' | 'numbers'} [target]
 * @property {string | null} [answer] An estimator's method for new rows.
 * @property {string[]} [args] A function's arguments, by their names in the table.
 * @property {'counts' | 'text' | 'gaps' | 'square'} [input] Where it is not any real numbers.
 * @property {boolean} [sparse] It takes a CsrMatrix.
 * @property {object} [options] `estimator` and `estimators` hold names of classes.
 * @property {string[]} [skip] Shapes that make no sense for it.
 */

const each = (names, traits) => names.split(' ').map((name) => ({ name, ...traits }));
const classifiers = (names, rows, traits) =>
  each(names, { rows, target: 'classes', answer: 'predict', ...traits });
const regressors = (names, rows, traits) =>
  each(names, { rows, target: 'numbers', answer: 'predict', ...traits });
const transformers = (names, rows, traits) => each(names, { rows, answer: 'transform', ...traits });
/** The classifier and the regressor of each stem. */
const pairs = (stems, rows, traits) =>
  stems
    .split(' ')
    .flatMap((stem) => [
      ...classifiers(`${stem}Classifier`, rows, traits),
      ...regressors(`${stem}Regressor`, rows, traits),
    ]);
const metrics = (names, target, args, skip = []) =>
  each(names, { rows: 100_000, target, args, skip: ['wide', 'few', ...skip] });
const squares = (names, args) => each(names, { rows: 400, input: 'square', args, skip: ['wide', 'few'] });

const sparse = true;
const fiveEpochs = { maxIter: 5, tol: null };

/** @type {Record<string, Subject[]>} */
export const families = {
  linear: [
    ...regressors('LinearRegression Ridge', 50_000),
    ...regressors('Lasso ElasticNet', 50_000, { sparse, options: { alpha: 0.05 } }),
    ...classifiers('LogisticRegression', 20_000, { sparse }),
    ...classifiers('LinearSVC', 10_000, { sparse }),
    ...classifiers('OneVsRestClassifier', 10_000, { options: { estimator: 'LogisticRegression' } }),
    ...pairs('SGD', 20_000, { sparse, options: fiveEpochs }),
    ...classifiers('Perceptron', 20_000, { sparse, options: fiveEpochs }),
  ],
  neural: pairs('MLP', 5000, { options: { maxIter: 10 } }),
  trees: [
    ...pairs('DecisionTree', 5000),
    ...pairs('RandomForest ExtraTrees', 2000, { options: { nEstimators: 20 } }),
    ...pairs('Bagging', 2000),
    ...pairs('AdaBoost', 2000, { options: { nEstimators: 20 } }),
    ...pairs('HistGradientBoosting', 10_000, { options: { maxIter: 20, earlyStopping: false } }),
    ...classifiers('VotingClassifier', 5000, {
      options: { estimators: ['LogisticRegression', 'DecisionTreeClassifier'] },
    }),
    ...regressors('VotingRegressor', 5000, { options: { estimators: ['Ridge', 'DecisionTreeRegressor'] } }),
  ],
  neighbors: [
    ...pairs('KNeighbors', 10_000),
    ...transformers('NearestNeighbors', 10_000, { answer: 'kneighbors' }),
    ...each('pairwiseDistances', { rows: 500, args: ['X'] }),
  ],
  cluster: [
    ...transformers('KMeans', 20_000, { sparse, answer: 'predict', options: { tol: 0, maxIter: 20 } }),
    ...transformers('MiniBatchKMeans', 20_000, { sparse, answer: 'predict' }),
    ...transformers('DBSCAN', 3000, { answer: null, options: { eps: 4 } }),
    ...each('silhouetteScore', { rows: 2000, target: 'classes', args: ['X', 'y'] }),
  ],
  svm: [...classifiers('SVC', 1500), ...regressors('SVR', 1500)],
  bayes: [
    ...classifiers('GaussianNB', 50_000),
    ...classifiers('MultinomialNB BernoulliNB', 50_000, { sparse, input: 'counts' }),
    ...classifiers('CategoricalNB', 50_000, { input: 'counts' }),
    ...transformers('CountVectorizer TfidfVectorizer', 5000, { input: 'text' }),
  ],
  decomposition: [
    ...transformers('PCA', 50_000, { options: { nComponents: 3 } }),
    ...transformers('TruncatedSVD', 20_000, { sparse, options: { nComponents: 3 } }),
    ...transformers('FastICA', 20_000, { options: { nComponents: 3, maxIter: 20 } }),
  ],
  preprocess: [
    ...transformers('StandardScaler MinMaxScaler VarianceThreshold', 50_000),
    ...transformers('PolynomialFeatures', 5000, { skip: ['wide'] }),
    ...transformers('SimpleImputer', 50_000, { input: 'gaps' }),
    ...transformers('OneHotEncoder OrdinalEncoder', 20_000, { input: 'counts' }),
    ...transformers('SelectKBest', 50_000, { sparse, target: 'classes', options: { k: 3 } }),
    ...transformers('SequentialFeatureSelector', 2000, {
      target: 'numbers',
      options: { estimator: 'Ridge', nFeaturesToSelect: 2 },
      skip: ['wide'],
    }),
    ...each('trainTestSplit', { rows: 50_000, target: 'classes', args: ['X', 'y'] }),
  ],
  metrics: [
    ...metrics('accuracyScore confusionMatrix classificationReport adjustedRandScore', 'classes', [
      'y',
      'guess',
    ]),
    ...metrics('precisionScore recallScore f1Score', 'classes', ['y', 'guess'], ['classes']),
    ...metrics('logLoss rocCurve rocAucScore precisionRecallCurve', 'classes', ['y', 'share'], ['classes']),
    ...metrics('meanSquaredError rootMeanSquaredError meanAbsoluteError r2Score', 'numbers', ['y', 'guess']),
  ],
  linalg: [
    ...squares('matmul add subtract hadamard solve', ['X', 'X']),
    ...squares('transpose inverse determinant pinv cholesky qr svd eigh', ['X']),
    ...each('lstsq', { rows: 50_000, target: 'numbers', args: ['X', 'y'] }),
  ],
};
