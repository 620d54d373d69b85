import { LinearRegression, Ridge } from '../../../src/index.js';

export default [
  { make: () => new LinearRegression(), weights: 'repeat' },
  { name: 'by QR', make: () => new LinearRegression({ solver: 'qr' }), weights: 'repeat' },
  {
    name: 'by descent',
    make: () => new LinearRegression({ solver: 'gd', recordTheta: true }),
    weights: 'repeat',
  },
  { make: () => new Ridge({ alpha: 3 }), weights: 'repeat' },
];
