export { meanAbsoluteError, meanSquaredError, r2Score, rootMeanSquaredError } from './regression.js';
