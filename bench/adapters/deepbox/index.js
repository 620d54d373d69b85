import * as linalg from 'deepbox/linalg';
import { LinearRegression } from 'deepbox/ml';
import { dot, tensor } from 'deepbox/ndarray';
import { nestedRows } from '../../data/arrays.js';

const doubles = (nested) => tensor(nested, { dtype: 'float64' });
const matrix = (values, cols) => doubles(nestedRows(values, cols));
const flatten = (result) => result.toArray().flat();

export function matmul({ X, B, cols }) {
  const [left, right] = [matrix(X, cols), matrix(B, cols)];
  return { run: () => dot(left, right), output: (product) => ({ product: flatten(product) }) };
}

export function svd({ X, cols }) {
  const input = matrix(X, cols);
  return {
    run: () => linalg.svd(input, false),
    output: ([u, s, vt]) => ({ u: flatten(u), s: flatten(s), vt: flatten(vt) }),
  };
}

export function ols({ X, y, XTest, cols }) {
  const [input, target] = [matrix(X, cols), doubles([...y])];
  return {
    run: () => new LinearRegression().fit(input, target),
    output: (model) => ({ predicted: flatten(model.predict(matrix(XTest, cols))) }),
  };
}

export function predictOneRow({ X, y, XTest, cols }) {
  const model = new LinearRegression().fit(matrix(X, cols), doubles([...y]));
  const queries = nestedRows(XTest, cols).map((row) => doubles([row]));
  return {
    run: () => queries.map((query) => model.predict(query).data[0]),
    output: (predicted) => ({ predicted }),
  };
}
