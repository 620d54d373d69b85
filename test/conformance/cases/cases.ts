import { CaseBasedReasoner } from '../../../src/index.js';

export default [
  {
    make: () => new CaseBasedReasoner({ k: 3, reuse: 'mean' }),
    kind: 'regressor',
    weights: 'refused',
    input: 'records',
  },
];
