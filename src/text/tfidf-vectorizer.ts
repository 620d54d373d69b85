import type { CsrMatrix } from '../core/csr-matrix.js';
import type { StateRules } from '../core/estimator.js';
import { lengthOf } from '../core/lists.js';
import { option } from '../core/options.js';
import { boolean, floats, oneOf } from '../core/rules.js';
import { eachSparseRow } from '../core/sparse.js';
import type { Work } from '../runtime/work.js';
import { countOptions, type CountVectorizerOptions } from './options.js';
import { Vectorizer, type Terms } from './vectorizer.js';
import { distinctTerms } from './vocabulary.js';

export interface TfidfVectorizerOptions extends CountVectorizerOptions {
  /** The norm in which each row is scaled to 1. Default: 'l2'. */
  norm: 'l1' | 'l2' | null;
  /** Whether rare terms weigh more. Default: true. */
  useIdf: boolean;
  /** Whether to reckon with one more document, which holds every term. Default: true. */
  smoothIdf: boolean;
  /** Whether a count c becomes 1 + ln c. Default: false. */
  sublinearTf: boolean;
}

interface Rarities {
  idf: Float64Array;
}

/**
 * Counts terms as `CountVectorizer` does, multiplies each count by idf = 1 + ln((1 + n) / (1 + df)), where df of the
 * n documents hold the term, and scales each row to length 1.
 *
 * @example
 * new Pipeline([new TfidfVectorizer({ ngramRange: [1, 2] }), new LogisticRegression()]).fit(reviews, stars);
 */
export class TfidfVectorizer extends Vectorizer<TfidfVectorizerOptions, Rarities> {
  static override readonly type = 'TfidfVectorizer';

  constructor(options: Partial<TfidfVectorizerOptions> = {}) {
    super(options, {
      ...countOptions(),
      norm: option(oneOf('l1', 'l2', null), 'l2'),
      useIdf: option(boolean(), true),
      smoothIdf: option(boolean(), true),
      sublinearTf: option(boolean(), false),
    });
  }

  /** The weight of each term; all 1 without `useIdf`. */
  get idf(): Float64Array {
    return this.state.idf.slice();
  }

  protected train(frequencies: Float64Array, documents: number): Rarities {
    const { useIdf, smoothIdf } = this.options;
    const extra = Number(smoothIdf);
    // A term of a given vocabulary may be in no document.
    const rarity = (df: number): number => Math.log((documents + extra) / Math.max(1, df + extra));
    return { idf: frequencies.map((df) => (useIdf ? 1 + rarity(df) : 1)) };
  }

  protected override weigh(counts: CsrMatrix, { idf }: Rarities): Work {
    const { norm, sublinearTf } = this.options;
    const { data, indices, indptr } = counts;
    return eachSparseRow(counts, (row) => {
      const end = indptr[row + 1];
      let total = 0;
      for (let at = indptr[row]; at < end; at++) {
        const value = (sublinearTf ? 1 + Math.log(data[at]) : data[at]) * idf[indices[at]];
        data[at] = value;
        total += norm === 'l2' ? value * value : value;
      }
      if (norm === 'l2') total = Math.sqrt(total);
      if (norm) for (let at = indptr[row]; at < end; at++) data[at] /= total;
    });
  }

  protected stateRules({ terms }: Terms): StateRules<Terms & Rarities> {
    const count = lengthOf(terms);
    return { terms: distinctTerms(), idf: floats(count, (weight) => weight >= 1 && weight < 100) };
  }
}
