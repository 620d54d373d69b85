export { measureRows, packPoints } from './block';
export * from '../cluster/kernels';
export * from '../kernel/kernels';
export { boundNodes, descendQueries, splitNodes } from './kd-tree';
export { distanceRows } from './pairs';
export { screenQueries, sketchStrips } from './screen';
export { sparseQueries } from './sparse';
