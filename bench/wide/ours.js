// Times one subject on one table, in a fresh process. Prints the best time of each operation in ms, and the score.
import * as thetaml from '../../dist/index.js';
import * as linalg from '../../dist/linalg.js';
import { nestedRows } from '../data/arrays.js';
import { readArrays } from '../harness/exchange.js';

const { subject, table, rule, folder } = JSON.parse(process.argv[2]);
const { rows, cols, testRows, sparseCols } = table;
const arrays = readArrays(folder);
const library = { ...thetaml, ...linalg };
const times = {};
thetaml.configure({ onWarning() {} });

function time(operation, call, count = 1) {
  const budgetMs = times.first ? rule.budgetMs : rule.firstBudgetMs;
  let result;
  const started = performance.now();
  for (let calls = 0; calls < rule.minCalls || performance.now() - started < budgetMs; calls++) {
    const start = performance.now();
    result = call();
    const ms = (performance.now() - start) / count;
    times.first ??= ms;
    times[operation] = Math.min(times[operation] ?? Infinity, ms);
    if (ms > rule.slowMs) break;
  }
  return result;
}

function rowsOf(from, to) {
  const part = (values) => values.slice(from * cols, to * cols);
  const data = part(arrays.X);
  if (subject.input === 'text')
    return nestedRows(data, cols).map((row) => row.map((word) => `w${word}`).join(' '));
  if (!sparseCols) return new thetaml.Matrix(to - from, cols, data);
  const indptr = Array.from({ length: to - from + 1 }, (_, row) => row * cols);
  return new thetaml.CsrMatrix({
    rows: to - from,
    cols: sparseCols,
    data,
    indices: part(arrays.indices),
    indptr,
  });
}

function create() {
  const { estimator, estimators, ...options } = subject.options ?? {};
  if (estimator) options.estimator = new library[estimator]();
  if (estimators) options.estimators = estimators.map((name) => new library[name]());
  return new library[subject.name](options);
}

function timeFunction() {
  const args = subject.args.map((name) => (name === 'X' ? rowsOf(0, rows) : arrays[name]));
  time('call', () => library[subject.name](...args));
}

function timeEstimator() {
  const X = rowsOf(0, rows);
  const y = subject.target && arrays.y.slice(0, rows);
  const model = time('fit', () => create().fit(X, y));
  if (X instanceof thetaml.Matrix) {
    const [nested, list] = [nestedRows(X.data, cols), y && [...y]];
    time('nested', () => create().fit(nested, list));
  }
  const saved = time('save', () => model.toBytes());
  time('load', () => thetaml.loadModel(saved));
  if (!subject.answer) return;

  const XTest = rowsOf(rows, rows + testRows);
  time('batch', () => model[subject.answer](XTest));
  const queries = Array.from({ length: rule.singleRows }, (_, i) => rowsOf(rows + i, rows + i + 1));
  time('row', () => queries.map((query) => model[subject.answer](query)), queries.length);
  if (subject.target && subject.answer === 'predict') return model.score(XTest, arrays.y.slice(rows));
}

// Two rounds, as scikit-learn has: one for each of its thread counts.
const timeAll = subject.args ? timeFunction : timeEstimator;
timeAll();
const score = timeAll();
console.log(JSON.stringify({ times, score }));
