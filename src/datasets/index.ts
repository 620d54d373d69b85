export { loadDiabetes } from './diabetes.js';
export { makeRegression, type MakeRegressionOptions } from './make-regression.js';
