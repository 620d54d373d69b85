// Every estimator. A class listed here is exported, and `loadModel` knows it.
export { LinearRegression, type LinearRegressionOptions } from './linear/linear-regression.js';
export { Ridge, type RidgeOptions } from './linear/ridge.js';
