/** @module thetaml/theory */
export * from './concept/index.js';
export type { Hypothesis } from './concept/conjunction.js';
export type { Domains } from './concept/learner.js';
export * from './bounds.js';
export * from './hypotheses.js';
export * from './posterior.js';
export { intervals, rectangles, thresholds } from './shatter/boxes.js';
export { halfspaces } from './shatter/halfspaces.js';
export type { HypothesisClass } from './shatter/judge.js';
export * from './shatter/shattering.js';
