/** @module thetaml */
export * from './families.js';
export { loadModel, type AnyModel } from './load-model.js';

export * from './metrics/index.js';
export * from './optimize/index.js';

export { configure, runtimeInfo, type RuntimeInfo } from './core/configure.js';
export { CsrMatrix } from './core/csr-matrix.js';
export { Matrix } from './core/matrix.js';
export { CapacityError, InputError, NotFittedError, NumericalError, ThetamlError } from './runtime/errors.js';

export type { Classifier, Labelled } from './core/classifier.js';
export type { Estimator, FitOptions, LoadOptions } from './core/estimator.js';
export type { Label } from './core/labels.js';
export type { Member } from './core/member.js';
export type { Transformer } from './core/transformer.js';
export type { Cell, ColumnType } from './core/records/cells.js';
export type { CellRecord, Records, TableLike } from './core/records/table.js';
export type { Regressor } from './core/regressor.js';
export type { MatrixLike } from './core/rows.js';
export type { Saved, SavedModel } from './core/save/formats.js';
export type { ScoreOptions } from './core/scores.js';
export type { Settings, Warning } from './runtime/settings.js';
export type { Progress, Supervision } from './runtime/work.js';
export type * from './types.js';
