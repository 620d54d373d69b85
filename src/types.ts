// Types that the options, arguments and results of the main entry are written in.
export type { DiscreteOptions } from './bayes/discrete.js';
export type { Similarity } from './cases/attribute.js';
export type { CentroidOptions } from './cluster/centroids.js';
export type { ClassWeight } from './core/class-weight.js';
export type { CsrParts } from './core/csr-matrix.js';
export type { EstimatorClass, Fitted } from './core/estimator.js';
export type { Table } from './core/member-input.js';
export type { PartialFitOptions } from './core/partial-fit.js';
export type { Portion } from './core/portion.js';
export type { ByKey } from './core/records/by-key.js';
export type { OwnClass } from './core/save/own-classes.js';
export type { Json } from './core/save/tree.js';
export type { SparseParts } from './core/sparse.js';
export type { SeparatorOptions } from './decomposition/separator.js';
export type { Algorithm } from './distance/dense.js';
export type { LinearParameters } from './linear/least-squares-model.js';
export type { DirectSolver } from './linear/least-squares/direct.js';
export type { LeastSquaresOptions } from './linear/least-squares/fit.js';
export type { Link } from './linear/links.js';
export type { LogisticParameters } from './linear/logistic/parameters.js';
export type {
  AnyLoss as SGDLoss,
  RegressionLoss as SGDRegressionLoss,
  SGDOptions,
} from './linear/stochastic/options.js';
export type { Labels } from './metrics/labelled.js';
export type { ZeroDivision } from './metrics/rates.js';
export type { MethodName } from './optimize/methods.js';
export type { Params, Sampler } from './select/grid.js';
export type { GroupedFitOptions } from './select/grouped-fit.js';
export type { Samples } from './select/take.js';
export type { Decoded } from './table/encoder.js';
export type { Named as ColumnKind } from './table/plan.js';
export type { MaxFeatures } from './tree/options.js';
