export { configure, LinearRegression, loadModel, runtimeInfo } from 'thetaml';
export { matmul } from 'thetaml/linalg';
