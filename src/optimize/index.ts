export { checkGradient, type GradientCheck } from './check-gradient.js';
export type { CostFunction } from './cost-function.js';
export type { StopReason } from './descend.js';
export { minimize, type MinimizeOptions, type MinimizeResult } from './minimize.js';
