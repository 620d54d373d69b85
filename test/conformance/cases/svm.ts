import { KernelPerceptron, LinearSVC, SVC, SVR } from '../../../src/index.js';

// SMO stops within `tol` of the optimum, and rounding decides where.
const exact = { tol: 1e-11 };

export default [
  { make: () => new SVC(exact), weights: 'effect' },
  {
    name: 'with the linear kernel',
    make: () => new SVC({ ...exact, kernel: 'linear', decisionFunctionShape: 'ovo' }),
    weights: 'repeat',
  },
  { name: 'with probabilities', make: () => new SVC({ ...exact, probability: true }), weights: 'effect' },
  { make: () => new SVR({ ...exact, gamma: 0.1 }), weights: 'repeat' },
  { make: () => new KernelPerceptron(), weights: 'effect' },
  { make: () => new LinearSVC(), weights: 'repeat', sparse: true },
  {
    name: 'with the plain hinge',
    make: () => new LinearSVC({ loss: 'hinge' }),
    weights: 'effect',
    sparse: true,
  },
];
