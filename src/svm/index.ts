export type { KernelFunction, KernelOptions } from '../kernel/options.js';
export { KernelPerceptron, type KernelPerceptronOptions } from './kernel-perceptron.js';
export type { SVCOptions } from './pairs.js';
export { SVC } from './svc.js';
export { SVR, type SVROptions } from './svr.js';
