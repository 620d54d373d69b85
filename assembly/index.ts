// Every kernel that the library calls. Those that begin with (from, to) do that share of a job.
export { addRows, clearRows, copyRows, scaleEntries, swap } from './linalg/arrange';
export { bidiagonalizeStep, tridiagonalizeStep } from './linalg/condense';
export { replaySweeps, sweepBand } from './linalg/diagonalize';
export { multiplyBlocks, multiplyPacked } from './linalg/gemm';
export { factorPanel, makeReflector, reflectAndMeasure } from './linalg/householder';
export { choleskyRows, eliminateColumns, substitute } from './linalg/triangular';
export { squaredError } from './loss/squared';
export { combineRows, dotRows } from './machine/rows';
export { axpy, clear, dot, magnitude, scale } from './machine/vector';
export { meanDeviations, standardizeRows } from './table/standardize';
export { binaryLoss, sigmoid, softmaxLoss, softmaxRows } from './loss/cross-entropy';
export { sparseScores } from './sparse/products';
export { exp, log1p } from './machine/exp';
export * from './boosting/index';
export * from './neural/index';
export * from './preprocess/index';
export * from './stochastic/index';
export * from './tree/index';
