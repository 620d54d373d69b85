/** @module thetaml/linalg */
export { Matrix } from '../core/matrix.js';
export type { MatrixLike } from '../core/rows.js';
export { cholesky, eigh, qr, svd } from './decompose.js';
export { add, hadamard, scale, subtract } from './elementwise.js';
export { lstsq, pinv, type RankOptions } from './least-squares.js';
export { matmul, transpose } from './products.js';
export { determinant, inverse, solve } from './solve.js';
