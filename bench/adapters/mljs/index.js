import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import Regression from 'ml-regression-multivariate-linear';
import { nestedRows } from '../../data/arrays.js';

const matrix = (values, cols) => new Matrix(nestedRows(values, cols));
const fit = (X, y) => new Regression(X, y, { statistics: false });

export function matmul({ X, B, cols }) {
  const [left, right] = [matrix(X, cols), matrix(B, cols)];
  return { run: () => left.mmul(right), output: (product) => ({ product: product.to1DArray() }) };
}

export function svd({ X, cols }) {
  const input = matrix(X, cols);
  return {
    run: () => new SingularValueDecomposition(input),
    output: ({ leftSingularVectors, diagonal, rightSingularVectors }) => ({
      u: leftSingularVectors.to1DArray(),
      s: diagonal,
      vt: rightSingularVectors.transpose().to1DArray(),
    }),
  };
}

export function ols({ X, y, XTest, cols }) {
  const [input, target] = [nestedRows(X, cols), nestedRows(y, 1)];
  return {
    run: () => fit(input, target),
    output: (model) => ({ predicted: model.predict(nestedRows(XTest, cols)).flat() }),
  };
}

export function predictOneRow({ X, y, XTest, cols }) {
  const model = fit(nestedRows(X, cols), nestedRows(y, 1));
  const queries = nestedRows(XTest, cols);
  return {
    run: () => queries.map((query) => model.predict(query)[0]),
    output: (predicted) => ({ predicted }),
  };
}
