import { MinMaxScaler, PolynomialFeatures, StandardScaler } from '../../../src/index.js';

export default [
  { make: () => new StandardScaler(), weights: 'repeat', missing: true },
  { make: () => new MinMaxScaler({ featureRange: [-1, 2] }), weights: 'repeat', missing: true },
  { make: () => new PolynomialFeatures({ degree: 3 }), weights: 'refused' },
];
