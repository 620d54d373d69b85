/**
 * Each plot is a function that returns an SVG string, and needs no DOM.
 *
 * @module thetaml/plot
 */
export { plotClusters, type ClusterPlotOptions } from './clusters.js';
export { plotConfusionMatrix, type ConfusionPlotOptions } from './confusion-matrix.js';
export { plotCostHistory, type CostHistoryOptions, type CostSource } from './cost-history.js';
export { plotCostSurface, type CostSurfacePlotOptions } from './cost-surface.js';
export { plotLearningCurve, plotValidationCurve, type CurvePlotOptions } from './curves.js';
export { dataAt, type DrawnPlot } from './data-at.js';
export { plotDecisionBoundary, type DecisionBoundaryOptions } from './decision-boundary.js';
export { plotFit, type FitPlotOptions } from './fit.js';
export { plotImportances, type ImportanceSource, type ImportancesPlotOptions } from './importances.js';
export type { ChartOptions, LabelOptions, PlotOptions } from './options.js';
export type { Predictor } from './read/models.js';
export type { Samples } from './read/samples.js';
export { plotRoc, type RocPlotOptions } from './roc.js';
export { plotSignals, type SignalsPlotOptions } from './signals.js';
export { plotTree, type TreePlotOptions } from './tree.js';
export { plotVersionSpace } from './version-space.js';
