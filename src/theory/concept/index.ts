// The estimators of `thetaml/theory`. The main entry does not export them, but `loadModel` knows them.
export {
  CandidateElimination,
  type Boundaries,
  type CandidateEliminationOptions,
} from './candidate-elimination.js';
export { FindS } from './find-s.js';
