// The kit of thetaml/linalg: what no estimator needs.
export { eliminateColumns } from './eliminate';
