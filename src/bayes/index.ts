export { BernoulliNB, type BernoulliNBOptions } from './bernoulli-nb.js';
export { CategoricalNB, type CategoricalNBOptions } from './categorical-nb.js';
export { GaussianNB, type GaussianNBOptions } from './gaussian-nb.js';
export { MultinomialNB, type MultinomialNBOptions } from './multinomial-nb.js';
