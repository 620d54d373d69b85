// Inputs are ordinary JavaScript memory: checking them and copying them into Wasm is part of the time.
import * as thetaml from '../../../dist/index.js';
import * as linalg from '../../../dist/linalg.js';
import { nestedRows } from '../../data/arrays.js';
import { estimatorTasks } from '../estimator-tasks.js';

const matrix = (values, cols) => new thetaml.Matrix(values.length / cols, cols, values);

/** Wraps a task so that it runs on the contender's backend and threads. */
const configured = (task) => (job) => {
  thetaml.configure({ backend: job.backend, threads: job.threads });
  return task(job);
};

function createDriver({ estimator, options, X, y, cols, nested }) {
  const Estimator = thetaml[estimator];
  if (!Estimator) throw new Error(`this build has no ${estimator}`);
  const [input, target] = nested ? [nestedRows(X, cols), [...y]] : [matrix(X, cols), y];
  return {
    toInput: (rows) => rows,
    fromFlat: (values) => matrix(values, cols),
    fit: () => new Estimator(options).fit(input, target),
    predict: (model, rows) => model.predict(rows),
    parameters: ({ coef, intercept }) =>
      coef instanceof thetaml.Matrix ? { coef: coef.data, intercept } : { coef, intercept: [intercept] },
    savedBytes: (model) => model.toBytes().length,
  };
}

export const { fit, solve, fitAndPredict, predictBatch, predictOneRow } = estimatorTasks(
  configured(createDriver),
);

export function gridSearch(job) {
  const options = {
    estimator: new thetaml[job.estimator](),
    paramGrid: job.paramGrid,
    cv: new thetaml.StratifiedKFold(),
  };
  return fit({ ...job, estimator: 'GridSearchCV', options });
}

export const matmul = configured(({ X, B, cols }) => {
  const [left, right] = [matrix(X, cols), matrix(B, cols)];
  return { run: () => linalg.matmul(left, right), output: ({ data }) => ({ product: data }) };
});

export const svd = configured(({ X, cols }) => {
  const input = matrix(X, cols);
  return {
    run: () => linalg.svd(input),
    output: ({ u, s, v }) => ({ u: u.data, s, vt: linalg.transpose(v).data }),
  };
});

export const ols = (job) => fit({ ...job, estimator: 'LinearRegression' });

export function gd(job) {
  const options = { solver: 'gd', learningRate: job.learningRate, maxIter: job.epochs, tol: 0 };
  return ols({ ...job, options });
}

export const kmeans = configured(({ X, cols, nClusters, maxIter }) => {
  const [input, init] = [matrix(X, cols), matrix(X.slice(0, nClusters * cols), cols)];
  return {
    run: () => new thetaml.KMeans({ nClusters, init, maxIter }).fit(input),
    output: (model) => ({ centers: model.clusterCenters.data }),
  };
});

export const miniBatchKMeans = configured(({ X, cols, nClusters }) => ({
  run: () => new thetaml.MiniBatchKMeans({ nClusters }).fit(matrix(X, cols)),
  output: (model) => ({ centers: model.clusterCenters.data }),
}));

export const dbscan = configured(({ X, cols, eps }) => ({
  run: () => new thetaml.DBSCAN({ eps }).fitPredict(matrix(X, cols)),
  output: (labels) => ({ labels }),
}));

export const wholeJob = configured(async ({ csv, copies, target, positive }) => {
  // Imported here, since a page cannot resolve the parser that it names.
  const { readCsv } = await import('../../../dist/csv.js');
  const file = String(Buffer.from(csv));
  const text = file + file.slice(file.indexOf('\n') + 1).repeat(copies - 1);
  const { crossValPredict, HistGradientBoostingClassifier, LogisticRegression, Pipeline, TableVectorizer } =
    thetaml;
  return {
    run() {
      const { X, y } = readCsv(text, { target });
      return [new LogisticRegression(), new HistGradientBoostingClassifier()].map((model) =>
        crossValPredict(new Pipeline([new TableVectorizer(), model]), X, y, { cv: 5 }),
      );
    },
    output: (answers) => ({ predicted: answers.flat().map((label) => Number(label === positive)) }),
  };
});

function spamFilter({ documents, y, yTest, vectorizer }) {
  const texts = JSON.parse(String(Buffer.from(documents)));
  const steps = [new thetaml[vectorizer](), new thetaml.MultinomialNB()];
  return [texts.slice(0, yTest.length), () => new thetaml.Pipeline(steps).fit(texts, y)];
}

export const fitText = configured((job) => {
  const [queries, train] = spamFilter(job);
  return { run: train, output: (model) => ({ predicted: model.predict(queries) }) };
});

export const predictOneText = configured((job) => {
  const [queries, train] = spamFilter(job);
  const model = train();
  return {
    run: () => queries.map((query) => model.predict([query])[0]),
    output: (predicted) => ({ predicted }),
  };
});

const decompose = (createModel) =>
  configured((job) => {
    const input = matrix(job.X, job.cols);
    return {
      run: () => createModel(job).fit(input),
      output: (model) => ({ components: model.components.data }),
    };
  });

export const pca = decompose(({ nComponents }) => new thetaml.PCA({ nComponents }));
export const ica = decompose(() => new thetaml.FastICA());
