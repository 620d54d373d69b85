import { ElasticNet, Lasso, LinearRegression, LogisticRegression, Ridge } from '../../../src/index.js';

const sparse = { weights: 'repeat', sparse: true };

export default [
  { make: () => new LinearRegression(), ...sparse },
  { name: 'by QR', make: () => new LinearRegression({ solver: 'qr' }), weights: 'repeat' },
  { name: 'by descent', make: () => new LinearRegression({ solver: 'gd', recordTheta: true }), ...sparse },
  { make: () => new Ridge({ alpha: 3 }), ...sparse },
  { make: () => new Lasso({ alpha: 0.1 }), ...sparse },
  { make: () => new ElasticNet({ alpha: 0.1 }), ...sparse },
  { make: () => new LogisticRegression(), ...sparse },
  {
    name: 'by Newton',
    make: () => new LogisticRegression({ solver: 'newton', recordTheta: true }),
    weights: 'repeat',
  },
  {
    name: 'one against all, L1',
    make: () => new LogisticRegression({ multiClass: 'ovr', penalty: 'l1' }),
    ...sparse,
  },
];
