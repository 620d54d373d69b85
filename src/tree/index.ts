export { DecisionTreeClassifier } from './decision-tree-classifier.js';
export { DecisionTreeRegressor } from './decision-tree-regressor.js';
export { exportText, type ExportTextOptions } from './export-text.js';
export type { DecisionTreeClassifierOptions, DecisionTreeRegressorOptions } from './options.js';
