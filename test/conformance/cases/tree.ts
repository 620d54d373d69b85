import { DecisionTreeClassifier, DecisionTreeRegressor } from '../../../src/index.js';

export default [
  { make: () => new DecisionTreeClassifier(), weights: 'repeat', missing: true },
  {
    name: 'best first, by entropy',
    make: () => new DecisionTreeClassifier({ criterion: 'entropy', maxLeafNodes: 6 }),
    weights: 'repeat',
    missing: true,
  },
  { make: () => new DecisionTreeRegressor(), weights: 'repeat', missing: true },
];
