export { measureRows, packPoints } from './block';
export * from '../cluster/kernels';
