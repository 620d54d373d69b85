export { VotingClassifier, type VotingClassifierOptions } from './voting-classifier.js';
export type { VotingOptions } from './voting-members.js';
export { VotingRegressor } from './voting-regressor.js';
