export { costSurface, type CostSurface, type CostSurfaceOptions } from './cost-surface.js';
export { LinearRegression, type LinearRegressionOptions } from './linear-regression.js';
export { Ridge, type RidgeOptions } from './ridge.js';
export * from './stochastic/index.js';
export { sweepLearningRates, type LearningRateRun } from './sweep-learning-rates.js';
