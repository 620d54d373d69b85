export { CaseBasedReasoner, type CaseBasedReasonerOptions, type Match } from './case-based-reasoner.js';
