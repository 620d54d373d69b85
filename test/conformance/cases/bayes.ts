import { BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB } from '../../../src/index.js';

export default [
  { make: () => new GaussianNB(), weights: 'repeat', sparse: true },
  { make: () => new MultinomialNB({ fitPrior: false }), weights: 'repeat', sparse: true, input: 'counts' },
  { make: () => new BernoulliNB(), weights: 'repeat', sparse: true },
  { make: () => new CategoricalNB(), weights: 'repeat', input: 'categories' },
  { name: 'on records', make: () => new CategoricalNB(), weights: 'repeat', input: 'records' },
];
