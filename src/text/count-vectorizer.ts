import type { StateRules } from '../core/estimator.js';
import { countOptions, type CountVectorizerOptions } from './options.js';
import { Vectorizer, type Terms } from './vectorizer.js';
import { distinctTerms } from './vocabulary.js';

/**
 * Turns documents in any script into a sparse table that counts their words. The columns are the terms seen by
 * `fit`, sorted; a term that it did not see is passed over.
 *
 * @example
 * new CountVectorizer().fitTransform(['to be or not to be', 'be quick']).toDense(); // 2 1 1 0 2; 1 0 0 1 0
 */
export class CountVectorizer extends Vectorizer<CountVectorizerOptions, object> {
  static override readonly type = 'CountVectorizer';

  constructor(options: Partial<CountVectorizerOptions> = {}) {
    super(options, countOptions());
  }

  protected train(): object {
    return {};
  }

  protected stateRules(): StateRules<Terms> {
    return { terms: distinctTerms() };
  }
}
